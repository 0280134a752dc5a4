// Only the public interface, as a user's program sees it, checked against the oracle.
#include <algorithm>
#include <atomic>
#include <list>
#include <sstream>

#include <strata/puzzles.hpp>
#include <strata/strata.hpp>

#include "puzzles/api/exploration.hpp"
#include "puzzles/definitions/load.hpp"
#include "puzzles/model/state_text.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/scratch_folder.hpp"

namespace strata {
namespace {

using MoveNames = std::vector<std::string>;

struct LayerCounter : Observer {
  void on_layer(const LayerReport& /*layer*/) override { ++layers; }
  std::atomic<int> layers = 0;
};

}  // namespace

TEST_CASE("the library measures cases and reports tables") {
  struct TableLog : Observer {
    void on_table(const TableReport& table) override { news.push_back(table); }
    std::vector<TableReport> news;
  } log;
  const Options options{.threads = 1, .method = Method::ida, .observer = &log, .measure = true};
  const Answer answer = Solver(load("sliding:3x3"), options).solve("8672543.1");
  CHECK(answer.distance == 31);
  CHECK(answer.measures.bound >= 21);
  CHECK(answer.measures.nodes >= 31);
  REQUIRE(!log.news.empty());
  CHECK(log.news.back().is_done);
  CHECK(log.news.back().fraction == 1);
  CHECK(std::ranges::is_sorted(
      log.news, {}, [](const TableReport& each) { return std::pair(each.id, each.fraction); }));
  CHECK(Solver(load("sliding:3x3"), {.method = Method::ida}).solve("8672543.1").measures ==
        Measures{});
}

TEST_CASE("lists of permutations are a puzzle") {
  const LoadedPuzzle puzzle = permutations({{"L", {1, 2, 3, 4, 0}}, {"X", {1, 0, 2, 3, 4}}});
  CHECK(explore(puzzle).layers == explore(load("lx:5")).layers);
  CHECK(Solver(puzzle).solve("4 0 1 2 3").moves == MoveNames{"L"});
  CHECK(permutations({{"X", {1, 0}}}, {"b", "a"}).goal() == "b a");
  CHECK_THROWS_AS(permutations({{"X", {1, 2}}}), std::invalid_argument);
}

TEST_CASE("a loaded puzzle is solved and explored by every method") {
  const LoadedPuzzle puzzle = load("pancake:7");
  CHECK(puzzle.name() == "pancake:7");
  CHECK(puzzle.goal() == "1 2 3 4 5 6 7");
  for (const Method method : {Method::hashed, Method::ranked, Method::tiled}) {
    const Options options{.threads = 3, .method = method};
    CHECK(Solver(puzzle, options).solve("2 3 1 4 5 6 7").moves == MoveNames{"F2", "F3"});
    const Census census = explore(puzzle, options);
    CHECK(census.layers == std::vector<std::uint64_t>{1, 6, 30, 149, 543, 1357, 1903, 1016, 35});
    CHECK((census.complete && census.method == method));
  }
  CHECK(explore(load("cube222", {Metric::quarter, {"U", "R"}}), {.max_depth = 1}).layers.back() ==
        4);
  CHECK(explore(load(STRATA_SOURCE_DIR "/examples/puzzles/floppy.tws")).complete);
}

TEST_CASE("one case, a range and a stream all get the oracle's paths") {
  for (const char* name : {"msquare", "sliding:2x3", "lx:5", "burnt:4"}) {
    const LoadedPuzzle puzzle = load(name);
    const puzzles::Model& model = puzzle.definition().model;
    puzzles::Random random(7, 0);
    const auto known = testing::known_cases(model, 4, 2, random);
    std::list<std::string> texts;
    std::stringstream stream;
    for (const testing::KnownCase& each : known) {
      stream << texts.emplace_back(format_state(model, each.start) + " -> " +
                                   format_state(model, each.end))
             << '\n';
    }
    Solver solver(puzzle);
    std::vector<Answer> answers = solver.solve(texts);
    CHECK(solver.solve(stream, [&](const Answer& answer) { answers.push_back(answer); }) == 0);
    for (const std::string& text : texts) answers.push_back(solver.solve(text));
    REQUIRE(answers.size() == 3 * known.size());
    for (std::size_t i = 0; i < answers.size(); ++i) {
      const auto& path = known[i % known.size()].path;
      MoveNames names;
      for (const auto move : path.value_or(puzzles::Path{}))
        names.push_back(model.moves[move].name);
      CHECK(answers[i].status == (path ? Status::solved : Status::unreachable));
      CHECK(answers[i].moves == names);
    }
  }
}

TEST_CASE("an invalid case keeps its place, and says why") {
  Solver solver(load("pancake:4"), {.max_depth = 1});
  const std::vector<Answer> answers = solver.solve({"1 1 3 4", "1 2 3 9", "2134", "", "2 3 1 4"});
  REQUIRE(answers.size() == 5);
  CHECK(answers[1].status == Status::invalid);
  CHECK_THAT(answers[1].error, ContainsSubstring("'9'"));
  CHECK(answers[2].moves == MoveNames{"F2"});
  CHECK(answers[3].error == "expected one case, found 0");
  CHECK(answers[4].status == Status::beyond_limit);
  CHECK(solver.solve({"2134", "1234"}).size() == 2);
  CHECK(solver.solve(std::vector<std::string>(50, "1 2 3 9")).back().error == answers[1].error);

  std::istringstream stream("2134\r\n1 2 3 9\r\n1234");
  std::vector<Status> statuses;
  std::string messages;
  CHECK(solver.solve(
            stream, [&](const Answer& answer) { statuses.push_back(answer.status); },
            [&](std::string_view line) { messages += line; }) == 1);
  CHECK(statuses == std::vector{Status::solved, Status::invalid, Status::solved});
  CHECK(messages == "<stream>:2: " + answers[1].error);
}

TEST_CASE("cases that come one at a time share a search") {
  LayerCounter counter;
  Solver first(load("sliding:2x4"), {.threads = 2, .observer = &counter});
  Solver solver = std::move(first);
  const std::size_t distance = solver.solve(". 7 2 1 4 3 6 5").moves.size();
  CHECK(distance == 36);
  for (int i = 0; i < 300; ++i) REQUIRE(solver.solve(". 7 2 1 4 3 6 5").moves.size() == distance);
  CHECK(counter.layers <= 2 * 38);  // at most a ball, and then a table
}

TEST_CASE("a query asks for distances alone, move numbers, counts or all paths") {
  const LoadedPuzzle puzzle = permutations({{"A", {1, 0, 2, 3}}, {"B", {0, 1, 3, 2}}});
  CHECK(puzzle.moves() == MoveNames{"A", "B"});
  const Answer bare = Solver(puzzle, {}, {.moves = false}).solve("1 0 3 2");
  CHECK((bare.distance == 2 && bare.moves.empty() && bare.count.empty()));

  Solver solver(puzzle, {}, {.move_numbers = true, .count = true, .all = 5});
  const std::vector<Answer> answers = solver.solve({"0 1 3 2", "x", "2 1 0 3", "1 0 3 2"});
  CHECK((answers[0].count == "1" && answers[0].moves == MoveNames{"B"}));
  CHECK(name_of(answers[1].status) == "invalid");
  CHECK((answers[2].status == Status::unreachable && answers[2].paths.empty()));
  CHECK((answers[3].distance == 2 && answers[3].count == "2"));
  CHECK(answers[3].move_numbers == std::vector<std::uint32_t>{0, 1});
  CHECK(answers[3].paths == std::vector<MoveNames>{{"A", "B"}, {"B", "A"}});
}

TEST_CASE("a solver answers from a saved table") {
  const testing::ScratchFolder folder;
  const LoadedPuzzle puzzle = load("pancake:6");
  const Query query{.table = folder.path() / "six.table"};
  detail::MemoryBudget memory;
  take_census(puzzle.definition(), {}, {.save = query.table}, {memory});

  LayerCounter counter;
  Solver solver(puzzle, {.observer = &counter}, query);
  CHECK(solver.solve("2 3 1 4 5 6").moves == MoveNames{"F2", "F3"});
  CHECK(solver.distances(std::vector{4, 6, 2, 5, 1, 3}) == std::vector{7});
  CHECK(counter.layers == 0);
  CHECK_THROWS_AS(Solver(load("pancake:7"), {}, query), std::invalid_argument);
}

TEST_CASE("an array of codes gives distances") {
  const LoadedPuzzle puzzle = load("sliding:2x2");
  CHECK(puzzle.slots() == 4);
  CHECK(puzzle.labels() == MoveNames{".", "1", "2", "3"});
  const std::vector codes{1, 2, 3, 0, 1, 2, 0, 3, 2, 1, 3, 0, 0, 2, 1, 3};
  Solver solver(puzzle);
  CHECK(solver.distances(codes) == std::vector{0, 1, -1, 2});
  CHECK(solver.solve("1 2 . 3").distance == 1);
  CHECK(Solver(puzzle, {.max_depth = 1}).distances(codes) == std::vector{0, 1, -2, -2});
  CHECK(solver.distances({}).empty());
  CHECK_THROWS_WITH(solver.distances(std::vector{1, 2, 3}), "3 codes do not make rows of 4");
  CHECK_THROWS_WITH(solver.distances(std::vector{1, 2, 3, 0, 1, 2, 3, 9}),
                    "row 1: 9 is not the code of a piece for column 3");

  // More rows than one batch holds.
  std::vector<std::int32_t> distances(100'000);
  std::size_t done = 0;
  const auto read = [&](std::size_t row, std::span<std::int64_t> copy) {
    std::copy_n(&codes[row % 3 * 4], 4, copy.begin());
  };
  solver.distances({distances.size(), read}, distances, [&](std::size_t rows) { done += rows; });
  CHECK(done == distances.size());
  CHECK(std::ranges::count(distances, 0) == 33'334);
  CHECK(std::ranges::equal(std::span(distances).last(4), std::vector{0, 1, -1, 0}));
}

TEST_CASE("a bounded answer has its bounds and no distance") {
  Solver solver(load("lrx:16"), {.effort = 0.01});
  const Answer deep = solver.solve("9 4 14 1 12 7 16 2 11 5 15 8 3 13 6 10");
  CHECK(deep.status == Status::bounded);
  CHECK(deep.distance == 0);
  CHECK(deep.at_most == deep.moves.size());
  CHECK(deep.at_least > 0);
  CHECK(deep.at_least < deep.moves.size());
  const Answer near = solver.solve("L");
  CHECK(near.distance == 1);
  CHECK(near.at_least == 1);
  CHECK(near.at_most == 1U);
  CHECK_THROWS_AS(solver.distances(std::vector<std::int32_t>()), std::invalid_argument);
}

TEST_CASE("the library throws standard exceptions for what it cannot do") {
  CHECK_THROWS_AS(load("pancakes"), std::invalid_argument);
  CHECK_THROWS_AS(load("absent.toml"), std::invalid_argument);
  CHECK_THROWS_AS(load("lx:5", {.moves = {"R"}}), std::invalid_argument);
  CHECK_THROWS_AS(Solver(load("pancake:3"), {.method = Method::tiled}), std::invalid_argument);
  CHECK_THROWS_AS(Solver(load("pancake:3"), {.threads = 0}), std::invalid_argument);
  CHECK_THROWS_AS(explore(load("pancake:14"), {.memory_bytes = 1 << 25}), OutOfMemory);
  std::stop_source stop;
  stop.request_stop();
  CHECK_THROWS_AS(explore(load("pancake:7"), {.stop = stop.get_token()}), Cancelled);
}

}  // namespace strata
