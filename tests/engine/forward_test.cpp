// Puzzles that have only `successors` and `is_goal`.
#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <vector>

#include <strata/strata.hpp>

#include "tests/support/catch.hpp"

namespace strata {
namespace {

/// Three one-way moves between the numbers below `count`, which look random. Only the first word
/// of a state counts, and the others follow from it.
template <std::size_t kWords>
struct Tangle {
  using State = std::array<std::uint64_t, kWords>;

  std::uint64_t count;
  /// One number in so many is a goal.
  std::uint64_t rarity;

  static State state_of(std::uint64_t number) {
    State state;
    state.fill(number);
    return state;
  }
  bool is_goal(const State& state) const { return state[0] % rarity == rarity - 1; }
  void successors(const State& state, auto visit) const {
    for (const std::uint32_t move : {7, 2, 5}) {
      const std::uint64_t mixed = (8 * state[0] + move) * 0x9e3779b97f4a7c15;
      if (mixed >> 61 != 0)
        visit(move, state_of(((mixed ^ mixed >> 29) * 0xbf58476d1ce4e5b9 >> 32) % count));
    }
  }
};
static_assert(Puzzle<Tangle<1>>);

/// A queue meets the paths in move order.
template <class P>
Solution plain_solution(const P& puzzle, std::uint64_t start) {
  struct Visit {
    std::uint64_t number;
    std::size_t parent;
    std::uint32_t move;
  };
  std::vector<bool> seen(puzzle.count);
  std::vector<Visit> queue{{start, 0, 0}};
  seen[start] = true;
  for (std::size_t at = 0; at < queue.size(); ++at) {
    if (puzzle.is_goal(P::state_of(queue[at].number))) {
      std::vector<std::uint32_t> moves;
      for (; at > 0; at = queue[at].parent) moves.insert(moves.begin(), queue[at].move);
      return {Status::solved, moves};
    }
    puzzle.successors(P::state_of(queue[at].number), [&](std::uint32_t move, const auto& next) {
      if (!seen[next[0]]) queue.push_back({next[0], at, move});
      seen[next[0]] = true;
    });
  }
  return {Status::unreachable};
}

template <class P>
void require_plain_solutions(const P& puzzle, std::uint64_t count, const Options& options) {
  std::vector<typename P::State> cases;
  cases.reserve(count);
  for (std::uint64_t start = 0; start < count; ++start) cases.push_back(P::state_of(start));
  const std::vector<Solution> solutions = solve(puzzle, cases, options);
  REQUIRE(solutions.size() == count);
  for (std::uint64_t start = 0; start < count; ++start) {
    Solution wanted = plain_solution(puzzle, start);
    if (options.max_depth &&
        (wanted.status != Status::solved || wanted.moves.size() > *options.max_depth)) {
      wanted = {Status::beyond_limit};
    }
    CAPTURE(start);
    REQUIRE(solutions[start].status == wanted.status);
    REQUIRE(solutions[start].moves == wanted.moves);
  }
}

TEST_CASE("forward: small cases get the first shortest path to any goal") {
  const Options options{
      .threads = GENERATE(1U, 3U),
      .max_depth = GENERATE(as<std::optional<std::uint32_t>>(), std::nullopt, 0, 4)};
  require_plain_solutions(Tangle<1>{3000, 700}, 40, options);
  require_plain_solutions(Tangle<2>{200, 20}, 200, options);
  require_plain_solutions(Tangle<5>{100, 101}, 10, options);
  require_plain_solutions(Tangle<1>{100, 10}, 0, options);
}

TEST_CASE("forward: a large case is searched on every thread, to the same path") {
  struct LayerCounter : Observer {
    void on_layer(const LayerReport& /*layer*/) override { ++layers; }
    int layers = 0;
  } counter;
  const std::uint64_t rarity = GENERATE(140'000, 400'000);
  require_plain_solutions(Tangle<1>{300'000, rarity}, 1, {.threads = 3, .observer = &counter});
  CHECK(counter.layers > 0);
}

struct CountingTangle : Tangle<1> {
  std::atomic<std::uint64_t>* expanded;

  void successors(const State& state, auto visit) const {
    ++*expanded;
    Tangle::successors(state, visit);
  }
};

TEST_CASE("forward: large cases with a thread each go on from the layers that they have") {
  std::atomic<std::uint64_t> expanded = 0;
  const CountingTangle no_goal{{150'000, 150'001}, &expanded};
  const std::uint64_t cases = GENERATE(1, 2);
  for (std::uint64_t start = 0; start < cases; ++start) plain_solution(no_goal, start);
  const std::uint64_t reachable = expanded.exchange(0);
  REQUIRE(reachable > cases * 100'000);

  require_plain_solutions(no_goal, cases, {.threads = 4});
  // The plain search has run again. Only the layer that was under way is expanded twice.
  CHECK(expanded - 2 * reachable < cases * 25'000);
}

TEST_CASE("forward: a case that outgrows the memory leaves the others their answers") {
  const Tangle<1> endless{std::uint64_t{1} << 32, std::uint64_t{1} << 40};
  const std::array cases{Tangle<1>::state_of(1), Tangle<1>::state_of(endless.rarity - 1)};
  const std::vector<Solution> solutions = solve(endless, cases, {.memory_bytes = 2 << 20});
  CHECK(solutions[0].status == Status::out_of_memory);
  CHECK(solutions[1].status == Status::solved);
}

/// Steps along four axes, to either of two goals that lie far too deep for a breadth-first search.
struct OpenField {
  using State = std::array<std::uint32_t, 4>;
  static constexpr std::uint32_t kSide = 300;

  static std::uint32_t lower_bound(const State& at) {
    const auto short_of = [](std::uint32_t steps) { return kSide - std::min(steps, kSide); };
    return std::min(short_of(at[3]) + short_of(at[2]), short_of(at[1]) + short_of(at[2]));
  }
  static bool is_goal(const State& at) { return lower_bound(at) == 0; }
  static void successors(const State& at, auto visit) {
    for (std::uint32_t axis = 0; axis < at.size(); ++axis) {
      State next = at;
      ++next[axis];
      visit(axis, next);
    }
  }
};

struct BoundedTangle : Tangle<1> {
  int lower_bound(const State& state) const { return is_goal(state) ? 0 : 1; }
};

TEST_CASE("forward: a lower bound brings IDA*, and the same paths") {
  const Options options{.threads = GENERATE(1U, 3U),
                        .memory_bytes = 8 << 20,
                        .method = GENERATE(Method::automatic, Method::ida)};
  const std::array<OpenField::State, 1> corner{};
  std::vector<std::uint32_t> path(OpenField::kSide, 1);
  path.resize(2 * path.size(), 2);
  CHECK(solve(OpenField(), corner, options).front().moves == path);
  require_plain_solutions(BoundedTangle{{20'000, 3000}}, 8, options);
  require_plain_solutions(BoundedTangle{{100, 101}}, 2, options);
}

TEST_CASE("forward: it stops when asked, and refuses a method that does not fit") {
  const Tangle<1> puzzle{100, 101};
  const std::array<Tangle<1>::State, 1> cases{};
  std::stop_source source;
  source.request_stop();
  CHECK_THROWS_AS(solve(puzzle, cases, {.stop = source.get_token()}), Cancelled);
  CHECK_THROWS_AS(solve(puzzle, cases, {.method = Method::tiled}), std::invalid_argument);
  CHECK_THROWS_AS(solve(puzzle, cases, {.method = Method::ida}), std::invalid_argument);
}

}  // namespace
}  // namespace strata
