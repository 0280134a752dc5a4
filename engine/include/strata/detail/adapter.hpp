// Presents a user's puzzle to the engine. Not a public interface.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "strata/detail/space.hpp"
#include "strata/options.hpp"
#include "strata/puzzle.hpp"

namespace strata::detail {

Census explore_space(const Space& space, const Options& options);
std::vector<Solution> solve_in_space(const Space& space, std::span<const Word> cases,
                                     const Options& options);

template <class State>
struct Packing {
  static constexpr std::size_t kWidth = (sizeof(State) + sizeof(Word) - 1) / sizeof(Word);

  static void pack(const State& state, Word* words) {
    words[kWidth - 1] = 0;
    std::memcpy(words, &state, sizeof state);
  }

  static State unpack(const Word* words) {
    State state;
    std::memcpy(static_cast<void*>(&state), words, sizeof state);
    return state;
  }
};

template <RankedPuzzle P>
class PuzzleRanking final : public Ranking {
  using Packed = Packing<typename P::State>;

 public:
  explicit PuzzleRanking(const P& puzzle) : puzzle_(puzzle), size_(puzzle.size()) {
    check_round_trip(puzzle.goal());
  }

  std::uint64_t size() const override { return size_; }
  std::uint64_t index_of(const Word* state) const override {
    const std::uint64_t rank = puzzle_.rank(Packed::unpack(state));
    return rank < size_ ? rank : kNoIndex;
  }
  void state_at(std::uint64_t index, Word* state) const override {
    Packed::pack(puzzle_.unrank(index), state);
  }

  /// A search goes backward only from states that it has reached, so all that it finds that way
  /// must have a rank. One in each call is also unranked, which is all that is cheap.
  void expand(const Graph& graph, std::span<const std::uint64_t> ranks, Direction direction,
              std::vector<std::uint64_t>& out, std::span<std::uint32_t> ends) const override {
    if (direction == Direction::forward) return Ranking::expand(graph, ranks, direction, out, ends);
    Neighbours found(Packed::kWidth);
    std::array<Word, Packed::kWidth> state{};
    for (std::size_t i = 0; i < ranks.size(); ++i) {
      state_at(ranks[i], state.data());
      if (index_of(state.data()) != ranks[i]) refuse_unrank(ranks[i]);
      graph.neighbours(state.data(), direction, found);
      ends[i] = static_cast<std::uint32_t>(found.size());
    }
    out.resize(found.size());
    for (std::size_t i = 0; i < out.size(); ++i)
      out[i] = checked_rank(Packed::unpack(found.state(i)));
    if (!out.empty()) check_round_trip(Packed::unpack(found.state(0)));
  }

 private:
  std::uint64_t checked_rank(const typename P::State& state) const {
    const std::uint64_t rank = puzzle_.rank(state);
    if (rank < size_) return rank;
    throw std::invalid_argument("the puzzle's rank() gave " + std::to_string(rank) +
                                " for a state that reaches the goal, but its size() is " +
                                std::to_string(size_));
  }

  void check_round_trip(const typename P::State& state) const {
    const std::uint64_t rank = checked_rank(state);
    const typename P::State again = puzzle_.unrank(rank);
    if (std::memcmp(&again, &state, sizeof state) != 0) refuse_unrank(rank);
  }

  [[noreturn]] static void refuse_unrank(std::uint64_t rank) {
    throw std::invalid_argument("the puzzle's unrank(" + std::to_string(rank) +
                                ") is not the state that has this rank");
  }

  const P& puzzle_;
  std::uint64_t size_;
};

/// Round the goal, or else round the states that pass the goal test, which it cannot list.
template <Puzzle P>
class PuzzleSpace final : public Space, private Graph {
  using State = typename P::State;
  using Packed = Packing<State>;

 public:
  explicit PuzzleSpace(const P& puzzle) : puzzle_(puzzle) {
    if constexpr (HasOneGoal<P>) Packed::pack(puzzle.goal(), goal_.data());
  }

  const Graph& graph() const override { return *this; }
  const Word* root() const override { return goal_.data(); }
  std::span<const Word> seeds() const override {
    return HasOneGoal<P> ? Space::seeds() : std::span<const Word>();
  }
  bool is_seed(const Word* state) const override {
    if constexpr (HasOneGoal<P>) {
      return Space::is_seed(state);
    } else {
      return puzzle_.is_goal(Packed::unpack(state));
    }
  }
  Direction outward() const override { return Direction::backward; }

  Offer<Ranking> ranking() const override {
    Offer<Ranking> offer;
    if constexpr (!HasOneGoal<P>) {
      offer.refusal = "it has no goal() to search from";
    } else if constexpr (RankedPuzzle<P>) {
      offer.build = [this](const Context&) { return std::make_unique<PuzzleRanking<P>>(puzzle_); };
      offer.size = static_cast<double>(puzzle_.size());
    } else {
      offer.refusal = "it has no size, rank and unrank";
    }
    return offer;
  }

  Offer<Tiling> tiling() const override {
    Offer<Tiling> offer;
    offer.refusal = "a puzzle written in C++ has no tiles";
    return offer;
  }

  Estimate estimate() const override {
    if constexpr (HasEstimate<P>) {
      return [this](const Word* state) {
        return static_cast<double>(puzzle_.estimate(Packed::unpack(state)));
      };
    }
    return {};
  }

  LowerBound lower_bound() const override {
    if constexpr (HasLowerBound<P>) {
      return [this](const Word* state) {
        return static_cast<std::uint32_t>(puzzle_.lower_bound(Packed::unpack(state)));
      };
    }
    return {};
  }

 private:
  std::size_t width() const override { return Packed::kWidth; }

  void neighbours(const Word* state, Direction direction, Neighbours& out) const override {
    const auto visit = [&out](std::uint32_t move, const State& next) {
      Packed::pack(next, out.add(move));
    };
    if constexpr (!Reversible<P> && HasPredecessors<P>) {
      if (direction == Direction::backward) {
        puzzle_.predecessors(Packed::unpack(state), visit);
        return;
      }
    }
    puzzle_.successors(Packed::unpack(state), visit);
  }

  std::optional<std::uint64_t> longest_undo() const override {
    return Reversible<P> ? std::optional<std::uint64_t>(1) : std::nullopt;
  }

  bool has_predecessors() const override { return Reversible<P> || HasPredecessors<P>; }

  double degree() const override {
    constexpr double kGuess = 6;
    if (!HasOneGoal<P>) return kGuess;
    Neighbours out(width());
    neighbours(root(), outward(), out);
    return std::max(2.0, static_cast<double>(out.size()));
  }

  const P& puzzle_;
  std::array<Word, Packed::kWidth> goal_{};
};

}  // namespace strata::detail
