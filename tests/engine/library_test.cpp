// Only the public interface, as a user's program sees it.
#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <numeric>

#include <strata/strata.hpp>

#include "tests/support/catch.hpp"

namespace strata {
namespace {

using MoveList = std::vector<std::uint32_t>;

/// One-way moves on the numbers below `count`: double, or add one. The ids are not in move order.
struct Doubling {
  using State = std::uint32_t;
  static constexpr std::uint32_t kDouble = 70'000;
  static constexpr std::uint32_t kAdd = 3;

  State count;

  State goal() const { return count - 1; }
  void successors(State state, auto visit) const {
    if (2 * state < count) visit(kDouble, 2 * state);
    if (state + 1 < count) visit(kAdd, state + 1);
  }
  void predecessors(State state, auto visit) const {
    if (state > 0) visit(kAdd, state - 1);
    if (state % 2 == 0) visit(kDouble, state / 2);
  }
};

struct RankedDoubling : Doubling {
  std::uint64_t size() const { return count; }
  std::uint64_t rank(State state) const { return state; }
  State unrank(std::uint64_t rank) const { return static_cast<State>(rank); }
};

/// Works back from the goal, since every move makes the number larger.
std::vector<MoveList> doubling_paths(const Doubling& puzzle) {
  std::vector<MoveList> paths(puzzle.count);
  for (std::uint32_t state = puzzle.goal(); state-- > 0;) {
    puzzle.successors(state, [&](std::uint32_t move, std::uint32_t next) {
      if (next == state ||
          (!paths[state].empty() && paths[state].size() <= paths[next].size() + 1)) {
        return;
      }
      paths[state] = paths[next];
      paths[state].insert(paths[state].begin(), move);
    });
  }
  return paths;
}

/// Swaps neighbours in a row of 19 bytes, which is wider than two words and fills neither.
struct LongRow {
  using State = std::array<std::uint8_t, 19>;
  static constexpr bool kReversible = true;

  State goal() const {
    State state;
    std::iota(state.begin(), state.end(), 0);
    return state;
  }
  void successors(const State& state, auto visit) const {
    for (std::uint32_t slot = 0; slot + 1 < state.size(); ++slot) {
      State next = state;
      std::swap(next[slot], next[slot + 1]);
      visit(slot, next);
    }
  }
};

static_assert(Puzzle<Doubling> && !RankedPuzzle<Doubling> && RankedPuzzle<RankedDoubling>);

/// Every swap brings two bytes one place nearer home, at best.
struct BoundedRow : LongRow {
  int lower_bound(const State& state) const {
    int places = 0;
    for (std::size_t i = 0; i < state.size(); ++i) places += std::abs(state[i] - goal()[i]);
    return places / 2;
  }
};

struct BoundedDoubling : Doubling {
  unsigned lower_bound(State state) const { return 2 * state < goal() ? 2 : 0; }
};

TEST_CASE("a puzzle with a lower bound gets IDA*, and the same paths") {
  std::vector<LongRow::State> cases{LongRow().goal()};
  std::ranges::rotate(cases[0], cases[0].begin() + 1);
  MoveList back(cases[0].size() - 1);
  std::iota(back.rbegin(), back.rend(), 0);
  CHECK(solve(BoundedRow(), cases, {.memory_bytes = 1 << 20})[0].moves == back);
  CHECK_THROWS_AS(solve(LongRow(), cases, {.method = Method::ida}), std::invalid_argument);
  CHECK_THROWS_AS(explore(BoundedRow(), {.method = Method::ida}), std::invalid_argument);

  const BoundedDoubling puzzle{{200}};
  const std::vector<std::uint32_t> starts{1, 7, 60, 199, 300};
  const std::vector<Solution> found = solve(puzzle, starts, {.method = Method::ida});
  for (std::size_t i = 0; i < 4; ++i) CHECK(found[i].moves == doubling_paths(puzzle)[starts[i]]);
  CHECK(found[4].status == Status::unreachable);
}

TEST_CASE("a puzzle with one-way moves is explored and solved", "[library]") {
  const RankedDoubling puzzle{{600}};
  const std::vector<MoveList> paths = doubling_paths(puzzle);
  std::vector<std::uint64_t> layers(std::ranges::max(paths, {}, &MoveList::size).size() + 1);
  for (const MoveList& path : paths) ++layers[path.size()];
  std::vector<std::uint32_t> cases(puzzle.count + 1);
  std::iota(cases.begin(), cases.end(), 0);

  const Method method = GENERATE(Method::automatic, Method::hashed, Method::ranked);
  const Options options{.threads = GENERATE(1U, 3U), .method = method};
  const Census census = explore(puzzle, options);
  CHECK(census.layers == layers);
  CHECK(census.complete);
  const std::vector<Solution> solutions = solve(puzzle, cases, options);
  CHECK(std::ranges::equal(std::span(solutions).first(paths.size()), paths, {}, &Solution::moves));
  CHECK(solutions.back().status == Status::unreachable);
  CHECK(solve(puzzle, std::span(cases).first(1), options)[0].moves == paths[0]);
  CHECK(solve(puzzle, {}, options).empty());
}

TEST_CASE("states may be wider than a word", "[library]") {
  const LongRow puzzle;
  const Census census = explore(puzzle, {.max_depth = 2});
  CHECK(census.layers == std::vector<std::uint64_t>{1, 18, 170});
  CHECK_FALSE(census.complete);

  std::array cases{puzzle.goal(), puzzle.goal(), puzzle.goal()};
  std::swap(cases[1][0], cases[1][1]);
  std::reverse(cases[1].end() - 3, cases[1].end());
  std::ranges::reverse(cases[2]);
  const std::vector<Solution> tight = solve(puzzle, cases, {.memory_bytes = 4'000'000});
  CHECK(tight[0].status == Status::solved);
  CHECK(tight[1].moves == MoveList{0, 16, 17, 16});
  CHECK(tight[2].status == Status::out_of_memory);
  CHECK(solve(puzzle, cases, {.max_depth = 3})[1].status == Status::beyond_limit);
  CHECK(solve(puzzle, cases, {.max_depth = 4})[1].status == Status::solved);
}

TEST_CASE("options that cannot be met are refused", "[library]") {
  const std::array cases{0U};
  CHECK_THROWS_AS(explore(Doubling{9}, {.method = Method::ranked}), std::invalid_argument);
  CHECK_THROWS_AS(solve(RankedDoubling{{9}}, cases, {.method = Method::tiled}),
                  std::invalid_argument);
  CHECK_THROWS_AS(solve(Doubling{9}, cases, {.threads = 0}), std::invalid_argument);
  CHECK_THROWS_AS(explore(LongRow{}, {.memory_bytes = 1'000'000}), OutOfMemory);
}

TEST_CASE("an observer hears of each layer, and can stop the search", "[library]") {
  struct Stopper : Observer {
    void on_layer(const LayerReport& layer) override {
      states += layer.states;
      if (layer.depth == 2) source.request_stop();
    }
    std::atomic<std::uint64_t> states = 0;
    std::stop_source source;
  } stopper;
  const Options options{.observer = &stopper, .stop = stopper.source.get_token()};
  const LongRow puzzle;
  if (GENERATE(true, false)) {
    CHECK_THROWS_AS(explore(puzzle, options), Cancelled);
    CHECK(stopper.states == 1 + 18 + 170);
  } else {
    std::vector<LongRow::State> cases(1, puzzle.goal());
    std::ranges::reverse(cases[0]);
    CHECK_THROWS_AS(solve(puzzle, cases, options), Cancelled);
  }
}

TEST_CASE("what an observer throws reaches the caller, from any call", "[library]") {
  struct Thrower : Observer {
    void on_layer(const LayerReport& /*layer*/) override { count_down(); }
    void on_progress(double /*fraction*/) override { count_down(); }
    void on_task(std::string_view /*name*/, Time /*begin*/, Time /*end*/) override { count_down(); }
    void count_down() {
      if (--left <= 0) throw std::domain_error("enough");
    }
    std::atomic<int> left = 0;
  } thrower;
  const LongRow puzzle;
  std::vector<LongRow::State> cases(1, puzzle.goal());
  std::ranges::reverse(cases[0]);
  const Options options{.threads = GENERATE(1U, 3U), .observer = &thrower};
  for (int calls = 1; calls < 16; ++calls) {
    thrower.left = calls;
    CHECK_THROWS_AS(explore(puzzle, options), std::domain_error);
    thrower.left = calls;
    CHECK_THROWS_AS(solve(puzzle, cases, options), std::domain_error);
  }
}

TEST_CASE("a rank that is out of range, or not undone, is refused with the cause", "[library]") {
  struct Misranked : RankedDoubling {
    State faulty;
    std::uint64_t its_rank;
    std::uint64_t rank(State state) const { return state == faulty ? its_rank : state; }
  };
  const Options options{.method = Method::ranked};
  const std::array cases{0U};
  for (const std::uint32_t faulty : {599U, 598U, 400U}) {
    const Misranked beyond{{{600}}, faulty, 1'000'000};
    const auto cause =
        ContainsSubstring("gave 1000000 for a state that reaches the goal, but its size() is 600");
    CHECK_THROWS_WITH(explore(beyond, options), cause);
    CHECK_THROWS_WITH(solve(beyond, cases, options), cause);
  }
  for (const std::uint32_t faulty : {599U, 598U}) {
    CHECK_THROWS_WITH(explore(Misranked{{{600}}, faulty, 7}, options),
                      ContainsSubstring("unrank(7)"));
  }
}

}  // namespace
}  // namespace strata
