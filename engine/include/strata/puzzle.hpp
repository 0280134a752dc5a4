// What the engine asks of a puzzle. Its functions are called from many threads at once.
#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

namespace strata {
namespace detail {

template <class State>
struct AnyVisitor {
  void operator()(std::uint32_t /*move*/, const State& /*next*/) const {}
};

/// Equal states have equal bytes: integers, and arrays and structs of them with no padding.
template <class State>
concept PlainState =
    std::has_unique_object_representations_v<State> && std::default_initializable<State>;

template <class P>
concept Reversible = P::kReversible;

template <class P>
concept HasPredecessors = requires(const P& puzzle, const typename P::State& state) {
  puzzle.predecessors(state, AnyVisitor<typename P::State>{});
};

template <class P>
concept HasOneGoal = requires(const P& puzzle) {
  { puzzle.goal() } -> std::convertible_to<typename P::State>;
  requires Reversible<P> || HasPredecessors<P>;
};

template <class P>
concept HasGoalTest = requires(const P& puzzle, const typename P::State& state) {
  { puzzle.is_goal(state) } -> std::convertible_to<bool>;
};

template <class P>
concept HasLowerBound = requires(const P& puzzle, const typename P::State& state) {
  { puzzle.lower_bound(state) } -> std::integral;
};

template <class P>
concept HasEstimate = requires(const P& puzzle, const typename P::State& state) {
  { puzzle.estimate(state) } -> std::convertible_to<double>;
};

}  // namespace detail

/// `successors(state, visit)` calls `visit(move, next)` for each legal move, in the order that
/// breaks ties between shortest paths. A puzzle with a `goal()` either has
/// `predecessors(state, visit)` too, or declares `static constexpr bool kReversible = true`: every
/// move can be undone by one move. Any other has `is_goal(state)`.
/// It may add `lower_bound(state)`, which is never more than the moves to the goal, to get IDA*.
/// It may add `estimate(state)`, a number that is lower nearer the goal, to guide short paths.
template <class P>
concept Puzzle = requires(const P& puzzle, const typename P::State& state) {
  requires detail::PlainState<typename P::State>;
  puzzle.successors(state, detail::AnyVisitor<typename P::State>{});
  requires detail::HasOneGoal<P> || detail::HasGoalTest<P>;
};

/// Numbers its states from 0 to `size() - 1`, so that a search takes three bits for each.
/// A search that meets a rank out of range, or one that `unrank` does not undo, throws
/// std::invalid_argument.
template <class P>
concept RankedPuzzle = Puzzle<P> && requires(const P& puzzle, const typename P::State& state) {
  { puzzle.size() } -> std::convertible_to<std::uint64_t>;
  { puzzle.rank(state) } -> std::convertible_to<std::uint64_t>;
  { puzzle.unrank(std::uint64_t{}) } -> std::convertible_to<typename P::State>;
};

}  // namespace strata
