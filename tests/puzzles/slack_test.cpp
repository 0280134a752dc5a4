// Paths with slack, against a plain enumeration of sequences of moves.
#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "puzzles/builtin/families.hpp"
#include "puzzles/encoding/model_space.hpp"
#include "puzzles/model/goals.hpp"
#include "strata/puzzles.hpp"
#include "tests/support/cases.hpp"

namespace strata::puzzles {
namespace {

struct PlainEnumeration {
  /// By length, and then in move order.
  std::vector<Path> paths(const State& start, std::uint32_t slack, std::uint32_t limit) {
    const auto known = to_goal.depths.find(start);
    if (known == to_goal.depths.end()) return {};
    states = {start};
    for (auto length = known->second; length <= std::min(known->second + slack, limit); ++length)
      extend(length);
    return std::move(found);
  }

  bool is_within(const State& from, const State& to, std::size_t moves) const {
    if (from == to || moves == 0) return from == to;
    return std::ranges::any_of(model.moves, [&](const Move& move) {
      return is_legal(model, move, from) && is_within(apply(model, move, from), to, moves - 1);
    });
  }

  void extend(std::size_t length) {
    const State here = states.back();
    const auto depth = to_goal.depths.find(here);
    if (depth == to_goal.depths.end() || path.size() + depth->second > length) return;
    for (std::size_t moves = 1; moves <= std::min<std::size_t>(3, path.size()); ++moves) {
      if (is_within(states[path.size() - moves], here, moves - 1)) return;
    }
    if (depth->second == 0) {
      if (path.size() == length) found.push_back(path);
      return;
    }
    for (MoveId id = 0; id < model.moves.size(); ++id) {
      if (!is_legal(model, model.moves[id], here)) continue;
      path.push_back(id);
      states.push_back(apply(model, model.moves[id], here));
      extend(length);
      path.pop_back();
      states.pop_back();
    }
  }

  const Model& model;
  testing::OracleCensus to_goal;
  std::vector<State> states;
  Path path;
  std::vector<Path> found;
};

/// Asks in several ways about the one case, whose paths go from `start` to any of the goals.
/// Returns how many of those are longer than the shortest.
std::size_t compare_slack(const Model& model, const Cases& cases, const State& start,
                          const std::vector<State>& goals, std::uint32_t slack,
                          const Options& options) {
  constexpr std::size_t kFew = 7;
  constexpr std::uint32_t kDeepest = 9;
  static detail::MemoryBudget memory(1 << 28);
  Options limited = options;
  limited.max_depth = options.max_depth.value_or(kDeepest);
  const std::vector<Path> paths =
      PlainEnumeration{
          model, testing::oracle_census(model, goals, Direction::backward, *limited.max_depth)}
          .paths(start, slack, *limited.max_depth);
  const bool needs_limit = paths.empty() || paths.front().size() + slack > *limited.max_depth;
  for (const std::size_t all : {SIZE_MAX, kFew}) {
    const SolveSettings settings{
        needs_limit ? limited : options, true, all == SIZE_MAX, all, {}, slack};
    Answers answers;
    CaseSolver(model, *permutation_rules(), settings, {memory}).solve(cases, 0, answers);
    REQUIRE(answers.verdicts[0].has_path() == !paths.empty());
    if (paths.empty()) return 0;
    CHECK(answers.moves == paths.front());
    CHECK(answers.details[0].paths ==
          std::vector(paths.begin(), paths.begin() + std::ssize(std::span(paths).first(
                                                         std::min(all, paths.size())))));
    if (settings.count) CHECK(answers.details[0].count == std::to_string(paths.size()));
  }
  return std::ranges::count_if(paths,
                               [&](const Path& path) { return path.size() > paths[0].size(); });
}

TEST_CASE("slack gives the paths of a plain enumeration, for lone states and pairs", "[slack]") {
  std::vector<Model> models{built_in("sliding:2x3"), built_in("burnt:3"), built_in("msquare"),
                            built_in("lx:5")};
  for (std::uint64_t seed = 0; seed < testing::kModelShapes; ++seed)
    models.push_back(testing::random_model(300 + seed));
  constexpr std::array kMethods{Method::automatic, Method::hashed, Method::ida, Method::ranked};
  std::size_t longer = 0;
  for (std::size_t index = 0; index < models.size(); ++index) {
    const Model& model = models[index];
    Random random(index, 3);
    for (std::uint32_t trial = 0; trial < 4; ++trial) {
      CAPTURE(model.name, trial);
      const bool is_pair = trial % 2 == 1;
      testing::KnownCase known{
          testing::scrambled(model, model.goal, is_pair ? 30 : 0, random), {}, is_pair};
      known.end = testing::scrambled(model, known.start, model.moves.size() + trial, random);
      if (!is_pair && !model.cases_are_targets) std::swap(known.start, known.end);
      Method method = kMethods[(index + trial) % kMethods.size()];
      if (method == Method::ranked && !ModelSpace(model).ranking().build) method = Method::hashed;
      longer += compare_slack(model, testing::packed(model, {&known, 1}), known.start, {known.end},
                              1 + (trial + index) % 4, {.method = method});
    }
  }
  CHECK(longer > 500);
}

TEST_CASE("slack judges moves by the whole puzzle, where the goal names only some pieces",
          "[slack]") {
  std::size_t longer = 0;
  for (const char* name : {"pancake:5", "sliding:2x3", "lx:5", "transpositions:4"}) {
    const Model whole = built_in(name);
    State pattern(whole.slots(), kAnyCell);
    std::copy_n(whole.goal.begin(), 2, pattern.begin());
    Model model = whole;
    set_goals(model, {pattern});
    std::vector<State> goals;
    for (const auto& [state, depth] :
         testing::oracle_census(whole, whole.goal, Direction::forward).depths) {
      if (meets(whole, state, pattern)) goals.push_back(state);
    }
    Random random(5, 5);
    for (const Method method : {Method::automatic, Method::ida, Method::ranked}) {
      CAPTURE(name, method);
      const State start = testing::scrambled(whole, whole.goal, 40, random);
      longer +=
          compare_slack(model, {KeyCodec(model).pack(start)}, start, goals, 3, {.method = method});
    }
  }
  CHECK(longer > 100);
}

TEST_CASE("slack is in the library, where a count may pass 64 bits", "[slack]") {
  const LoadedPuzzle puzzle = load("pancake:4");
  const Answer answer = Solver(puzzle, {}, {.count = true, .all = 2, .slack = 200}).solve("3124");
  CHECK(answer.moves == std::vector<std::string>{"F3", "F2"});
  CHECK(answer.paths.size() == 2);
  CHECK(answer.count.size() > 20);
  CHECK(Solver(puzzle, {}, {.count = true, .slack = 9}).solve("1234").count == "1");
  CHECK_THROWS_AS(Solver(puzzle, {}, {.slack = 1}), std::invalid_argument);
}

}  // namespace
}  // namespace strata::puzzles
