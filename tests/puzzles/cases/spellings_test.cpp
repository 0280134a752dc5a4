#include "tests/support/catch.hpp"
#include "tests/support/read_cases.hpp"
#include "tests/support/text.hpp"
#include "tools/batch/judges.hpp"

namespace strata::testing {
namespace {

using Spelled = std::vector<std::string>;

ReadCases read_as(const puzzles::Puzzle& definition, std::string_view text, bool has_ids = false) {
  return read_tolerantly({definition, batch::case_syntax(definition, nullptr, {has_ids})}, text);
}

ReadCases read_as(const std::string& puzzle, std::string_view text, bool has_ids = false) {
  return read_as(puzzles::load_puzzle(puzzle), text, has_ids);
}

std::string cause_of(const std::string& puzzle, std::string_view text) {
  return read_as(puzzle, text).messages.at(0);
}

}  // namespace

TEST_CASE("every spelling of a board is the same case") {
  const std::string grid = " 1  2  3\n 4  5  6\n 0  7  8\n";
  for (const std::string& text :
       Spelled{"123456x78\n", "1 2 3 4 5 6 _ 7 8\n", "[[1,2,3],[4,5,6],[0,7,8]]\n",
               "('1', '2', '3', '4', '5', '6', '*', '7', '8')\n", "{1,2,3,4,5,6,X,7,8},\n", grid,
               "3\n" + grid, "3 3\n\n" + grid, "123\n456\n078\n", replaced(grid, "\n", "\n\n"),
               "[\n  [1, 2, 3],\n  [4, 5, 6],\n  [0, 7, 8]\n]\n", "l l\n", "ll\n",
               "[\"l\", \"l\"]\n"}) {
    CAPTURE(text);
    CHECK(read_as("sliding:3x3", text) == ReadCases{{"1 2 3 4 5 6 . 7 8"}});
    CHECK(read_as("sliding:3x3", "100\n" + repeated(text, 100)) ==
          ReadCases{Spelled(100, "1 2 3 4 5 6 . 7 8")});
  }
  CHECK(read_as("sliding:3x2", repeated("3 2\n1 4\n3 2\n0 5\n", 2)) ==
        ReadCases{Spelled(2, "1 4 3 2 . 5")});
  CHECK(read_as("sliding:3x4", "01 02 03 04\n05 06 07 08\n09 10 00 11\n") ==
        ReadCases{{"1 2 3 4 5 6 7 8 9 10 . 11"}});
  CHECK(read_as("sliding:3x3", grid + "\n1 2 3\n4 5 6\n\n0 7 8\n\n" + grid).cases ==
        Spelled{"1 2 3 4 5 6 . 7 8", "invalid", "invalid", "1 2 3 4 5 6 . 7 8"});
}

TEST_CASE("a puzzle's own labels outrank other spellings") {
  const puzzles::Puzzle own = puzzles::parse_definition(
      "goal = '[ ] 0 x .'\n[[move]]\nname = 'L'\ncycles = '(1 2 3 4 5)'\n", "own.toml");
  CHECK(read_as(own, "(x 0 _ ] [)\n") == ReadCases{{"x 0 . ] ["}});
}

TEST_CASE("signs are sides, and knights may be in FEN") {
  CHECK(read_as("burnt:3", "[-2, +1, 3]\n-213\n").cases == Spelled{"2:1 1 3", "2:1 1 3"});
  CHECK(read_as("pancake:3", "-2 1 3\n").cases == Spelled{"invalid"});
  const std::string goal = read_as("knights", "11111/01111/00.11/00001/00000").cases.at(0);
  const ReadCases fens = read_as("knights",
                                 "nnnnn/Nnnnn/NN1n/NNNNn/NNNNN\nnnnnn/Nnnnn/NN1nn/NNNNn/NNNNN\n"
                                 "nnnnn/Nnnnn/NN1nn/NNNNn/NNNNN w - - 0 1\n");
  CHECK(fens == ReadCases{{"invalid", goal, goal},
                          {"in:1: row 3 of this FEN, 'NN1n', is not five squares"}});
}

TEST_CASE("five-row boards are read against any goal") {
  const puzzles::Puzzle letters =
      puzzles::load_definition("knights", {.goals = {"bbbbb/bbbbb/ww.ww/wwwww/wwwww"}});
  CHECK(read_as(letters, "1\nbbbb\nbbbbb\nwwbww\nwwwww\nwwwww\n") ==
        ReadCases{{"b b b b . b b b b b w w b w w w w w w w w w w w w"}});
}

TEST_CASE("a scramble is the goal after its moves") {
  CHECK(read_as("pancake:4", "F2 F4\nF3 -> F2\n").cases ==
        Spelled{"4 3 1 2", "3 2 1 4 -> 2 1 3 4"});
  CHECK(cause_of("sliding:3x3", "l r r\n") == "in:1: move 3, 'r', is illegal there");
  CHECK(cause_of("cube222", "R U Q\n") == "in:1: unknown move 'Q'");
  const ReadCases turned = read_as("cube222", "R U U F F F\n");
  CHECK(read_as("cube222", "R, U2', F\u2019\n") == turned);
  CHECK(read_as(puzzles::load_puzzle("cube222", {Metric::quarter}), "R U2 F'\n") == turned);
}

TEST_CASE("a name is a record's first field") {
  const auto named = [](std::string_view text) { return read_as("sliding:2x2", text, true).cases; };
  CHECK(named("id,state\n7 1 2 0 3\nb: l\n\"c #3\",\"1,2,0,3\"\nCase 4: 12.3\n5 1 2\n") ==
        Spelled{"7: 1 2 . 3", "b: 1 2 . 3", "c #3: 1 2 . 3", "Case 4: 1 2 . 3", "5: invalid"});
  CHECK(named("a l\n// l\n") == Spelled{"a: 1 2 . 3"});
  CHECK(named("first\n1 2\n0 3\nCase 2:\n1 2\n\nc 1 2\n0 3\n") ==
        Spelled{"first: 1 2 . 3", "Case 2: invalid", "c: 1 2 . 3"});
}

TEST_CASE("an invalid case names the flag that would cure it") {
  CHECK_THAT(cause_of("pancake:4", "9 2 1 3 4\n"), Catch::EndsWith("give --ids"));
  CHECK_THAT(cause_of("cube222", "1. R U F\n"), Catch::EndsWith("give --ids"));
  CHECK_THAT(cause_of("burnt:3", "1 -0 2\n"), Catch::EndsWith("give --zero-based"));
  CHECK_THAT(cause_of("pancake:4", "1 1 2 z\n"), Catch::EndsWith("--goal can set others"));
  CHECK(cause_of("pancake:4", "1 2 3\n") == "in:1: expected 4 labels, found 3");
}

}  // namespace strata::testing
