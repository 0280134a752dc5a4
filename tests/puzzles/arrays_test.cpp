// The array calls of the public interface, checked against the oracle.
#include <algorithm>
#include <atomic>
#include <map>
#include <numeric>

#include <strata/puzzles.hpp>

#include "puzzles/api/state_codes.hpp"
#include "puzzles/model/goals.hpp"
#include "puzzles/rules/puzzle.hpp"
#include "tests/support/cases.hpp"

namespace strata::puzzles {
namespace {

std::vector<std::int32_t> codes_of(const LoadedPuzzle& puzzle, std::span<const State> states) {
  const StateCodes codes(puzzle.definition());
  std::vector<std::int32_t> rows(states.size() * puzzle.slots());
  for (std::size_t row = 0; row < states.size(); ++row)
    codes.encode(states[row], std::span(rows).subspan(row * puzzle.slots(), puzzle.slots()));
  return rows;
}

/// What the oracle says of one case.
struct ExpectedRow {
  std::optional<Path> path;
  std::vector<bool> optimal;
};

ExpectedRow expected_row(const Model& model, const State& state,
                         const testing::OracleCensus& to_goals) {
  const State& start = model.cases_are_targets ? model.goal : state;
  testing::OracleCensus to_target;
  if (model.cases_are_targets)
    to_target = testing::oracle_census(model, state, Direction::backward);
  const testing::OracleCensus& to_end = model.cases_are_targets ? to_target : to_goals;
  ExpectedRow row{.optimal = std::vector<bool>(model.moves.size())};
  if (!to_end.depths.contains(start)) return row;
  row.path = testing::oracle_paths(model, to_end, start, 1).at(0);
  for (std::size_t id = 0; id < model.moves.size(); ++id) {
    const auto next = to_end.depths.find(apply(model, model.moves[id], start));
    row.optimal[id] = is_legal(model, model.moves[id], start) && next != to_end.depths.end() &&
                      next->second + 1 == row.path->size();
  }
  return row;
}

void check_searches(const LoadedPuzzle& puzzle, std::span<const State> states, Method method) {
  const Model& model = puzzle.definition().model;
  const std::span<const State> goals = goals_of(model);
  const auto to_goals =
      testing::oracle_census(model, std::vector(goals.begin(), goals.end()), Direction::backward);
  const std::vector<std::int32_t> codes = codes_of(puzzle, states);
  const CodeRows rows = code_rows(puzzle, codes);
  Solver solver(puzzle, {.method = method}, {.move_numbers = true});
  const Array<std::int32_t> paths = solver.paths(rows);
  const Array<bool> optimal = solver.optimal_moves(rows);
  const Array<std::int32_t> bounds = solver.lower_bounds(rows, 1 << 12);
  const std::vector<Answer> answers = solver.solve_rows(rows);
  for (std::size_t i = 0; i < states.size(); ++i) {
    CAPTURE(model.name, method, i);
    const ExpectedRow row = expected_row(model, states[i], to_goals);
    const Path path = row.path.value_or(Path{});
    std::vector<std::int32_t> padded(path.begin(), path.end());
    padded.resize(std::max(paths.columns(), path.size()), kNoMove);
    CHECK(std::ranges::equal(paths[i], padded));
    CHECK(std::ranges::equal(optimal[i], row.optimal));
    CHECK(answers[i].move_numbers == path);
    CHECK((answers[i].status == Status::solved) == row.path.has_value());
    CHECK((bounds[i][0] == 0) == (row.path && path.empty()));
    if (row.path) CHECK(static_cast<std::size_t>(bounds[i][0]) <= path.size());
  }
}

std::vector<State> lone_states(const Model& model, std::size_t count) {
  Random random(3, 0);
  std::vector<State> states{model.goal};
  for (const testing::KnownCase& each : testing::known_cases(model, count, 0, random)) {
    const State& state = model.cases_are_targets ? each.end : each.start;
    if (!is_banned(model, state)) states.push_back(state);
  }
  return states;
}

TEST_CASE("paths, optimal moves and bounds of arrays are right for every shape of model",
          "[arrays]") {
  for (std::uint64_t seed = 0; seed < testing::kModelShapes; ++seed) {
    const LoadedPuzzle puzzle({testing::random_model(seed)});
    check_searches(puzzle, lone_states(puzzle.definition().model, 8), Method::automatic);
  }
}

TEST_CASE("the array calls agree by every method, for several goals and for targets", "[arrays]") {
  Model targets = load("lx:5").definition().model;
  targets.cases_are_targets = true;
  for (const LoadedPuzzle& puzzle :
       {load("pancake:6"), load("sliding:2x3"), LoadedPuzzle({targets}),
        load("pancake:5", {.goals = {"12345", "35241"}})}) {
    const std::vector<State> states = lone_states(puzzle.definition().model, 8);
    for (const Method method : {Method::hashed, Method::ranked, Method::ida})
      check_searches(puzzle, states, method);
  }
}

TEST_CASE("neighbours and moves of arrays are those of the model", "[arrays]") {
  for (std::uint64_t seed = 0; seed < testing::kModelShapes; ++seed) {
    const LoadedPuzzle puzzle({testing::random_model(seed)});
    const Model& model = puzzle.definition().model;
    const std::vector<State> states = lone_states(model, 2);
    const std::vector<std::int32_t> codes = codes_of(puzzle, states);
    const Array<std::int32_t> all = neighbours(puzzle, code_rows(puzzle, codes));
    for (std::int64_t id = 0; id < std::ssize(model.moves); ++id) {
      const Array<std::int32_t> moved = apply_moves(puzzle, code_rows(puzzle, codes), {&id, 1});
      for (std::size_t i = 0; i < states.size(); ++i) {
        const State next = apply(model, model.moves[id], states[i]);
        const auto expected = is_legal(model, model.moves[id], states[i])
                                  ? codes_of(puzzle, {&next, 1})
                                  : std::vector(model.slots(), -1);
        CHECK(std::ranges::equal(moved[i], expected));
        CHECK(std::ranges::equal(all[i * model.moves.size() + id], expected));
      }
    }
  }
}

struct PathWritingCounter : Observer {
  void on_task(std::string_view name, Time /*begin*/, Time /*end*/) override {
    tasks += name == "write paths" ? 1 : 0;
  }
  std::atomic<std::size_t> tasks = 0;
};

TEST_CASE("the paths of a long array, which end on a walked layer, are those of whole walks",
          "[arrays]") {
  // A named method that is not hashed writes no table of all the paths.
  const auto [name, method] = GENERATE(table<const char*, Method>(
      {{"pancake:8", Method::tiled}, {"lx:7", Method::ranked}, {"sliding:2x4", Method::ranked}}));
  const LoadedPuzzle puzzle = load(name);
  const Model& model = puzzle.definition().model;
  Random random(1, 0);
  std::vector<State> states(200);
  for (std::size_t i = 0; i < states.size(); ++i) {
    states[i] = i % 2 == 0 ? testing::random_arrangement(model, random)
                           : testing::scrambled(model, model.goal, i / 2, random);
  }
  const std::vector<std::int32_t> codes = codes_of(puzzle, states);
  const CodeRows few = code_rows(puzzle, codes);
  const CodeRows many{17'000, [&](std::size_t row, std::span<std::int64_t> copy) {
                        few.read(row % few.rows, copy);
                      }};

  PathWritingCounter writing;
  const Options options{.threads = 3, .method = method, .observer = &writing};
  const Array<std::int32_t> whole = Solver(puzzle, options).paths(few);
  CHECK(writing.tasks == 0);
  const Array<std::int32_t> shortened = Solver(puzzle, options).paths(many);
  CHECK(writing.tasks > 0);
  CHECK(std::ranges::equal(shortened.values().last(whole.values().size()), whole.values()));
}

struct RowTaskCounter : Observer {
  void on_task(std::string_view name, Time /*begin*/, Time /*end*/) override {
    packs += name == "pack" ? 1 : 0;
    others += name == "look up" || name == "format" ? 1 : 0;
  }
  std::atomic<std::size_t> packs = 0;
  std::atomic<std::size_t> others = 0;
};

TEST_CASE("a long array is packed, looked up and written out in many tasks", "[arrays]") {
  constexpr std::size_t kRows = 70'000;
  constexpr std::size_t kFewestTasks = 32;
  const std::vector<std::int32_t> two{1, 2, 3, 4, 2, 3, 1, 4};
  const CodeRows rows{kRows, [&](std::size_t row, std::span<std::int64_t> codes) {
                        std::copy_n(&two[row % 2 * 4], 4, codes.begin());
                      }};
  RowTaskCounter tasks;
  Solver solver(load("pancake:4"), {.threads = 8, .method = Method::ranked, .observer = &tasks});
  // The first call finds the search still growing, and the second finds it settled.
  for (int call = 0; call < 2; ++call) {
    tasks.packs = tasks.others = 0;
    std::vector<std::int32_t> distances(kRows);
    std::vector<std::size_t> counts;
    solver.distances(rows, distances, [&](std::size_t count) { counts.push_back(count); });
    CHECK(std::reduce(distances.begin(), distances.end()) == kRows);
    CHECK(std::reduce(counts.begin(), counts.end()) == kRows);
    CHECK(tasks.packs >= kFewestTasks);
    CHECK(tasks.others >= kFewestTasks);
  }
  // A settled search has no batches, so nothing waits for the slowest task of one.
  std::size_t reports = 0;
  std::vector<std::int32_t> distances(kRows);
  solver.distances(rows, distances, [&](std::size_t /*count*/) { ++reports; });
  CHECK(reports >= kFewestTasks);
}

TEST_CASE("a batch of a growing search has more rows on more threads", "[arrays]") {
  const auto batches_on = [](unsigned threads) {
    const CodeRows goals{100'000, [](std::size_t /*row*/, std::span<std::int64_t> codes) {
                           std::iota(codes.begin(), codes.end(), 1);
                         }};
    std::vector<std::int32_t> distances(goals.rows);
    std::vector<std::size_t> counts;
    Solver(load("lrx:14"), {.threads = threads, .method = Method::hashed})
        .distances(goals, distances, [&](std::size_t count) { counts.push_back(count); });
    return counts.size();
  };
  CHECK(batches_on(1) == 4);
  CHECK(batches_on(4) == 1);
}

}  // namespace
}  // namespace strata::puzzles
