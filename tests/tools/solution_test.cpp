#include "tools/render/solution.hpp"

#include <algorithm>
#include <sstream>

#include "puzzles/builtin/families.hpp"
#include "puzzles/definitions/load.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/markup.hpp"
#include "tools/render/plain_text.hpp"
#include "tools/render/svg.hpp"

namespace strata::cli {
namespace {

/// The goal, then the state after each of the named moves.
std::vector<Step> steps_from_goal(const puzzles::Model& model,
                                  const std::vector<std::string>& names) {
  std::vector<Step> steps = {{"", model.goal}};
  for (const std::string& name : names) {
    const auto move = std::ranges::find_if(model.moves, [&](const puzzles::Move& candidate) {
      return candidate.name == name && is_legal(model, candidate, steps.back().state);
    });
    REQUIRE(move != model.moves.end());
    steps.push_back({name, puzzles::apply(model, *move, steps.back().state)});
  }
  return steps;
}

/// Two rows of two, less the top right square.
puzzles::Model notched_board(const std::string& top, const std::string& bottom) {
  puzzles::Model model;
  model.add_set("board", {top, bottom, "."});
  model.grid = puzzles::Grid{2, 2, {0, std::nullopt, 1, 2}};
  puzzles::add_jumps(model, {{0, 1}});
  return model;
}

TEST_CASE("boards stand side by side as far as they fit") {
  const puzzles::Model model = puzzles::built_in("sliding:2x2");
  const std::vector<Step> steps = steps_from_goal(model, {"l", "u"});
  CHECK(solution_text({model}, steps, 15, false) ==
        " start    1. l\n"
        " 1  2     1  2\n"
        " 3  .     . [3]\n"
        "\n"
        " 2. u\n"
        " .  2\n"
        "[1] 3\n");
  CHECK(solution_text({model}, steps, 14, false).starts_with(" start\n"));
  CHECK(solution_text({model}, steps, 0, false).starts_with(" start\n 1  2\n"));
}

TEST_CASE("states of one row go one under another, twists beside their labels") {
  const puzzles::Model model = puzzles::built_in("burnt:3");
  CHECK(solution_text({model}, steps_from_goal(model, {"F2", "F1"}), 80, false) ==
        "start  1    2    3\n"
        "1. F2 [2:1][1:1] 3\n"
        "2. F1 [2]   1:1  3\n");
}

TEST_CASE("a long row wraps to the terminal") {
  const puzzles::Model model = puzzles::built_in("pancake:30");
  const auto columns = GENERATE(as<std::size_t>{}, 10, 80, 120, 126, 127);
  const std::string text = solution_text({model}, steps_from_goal(model, {"F30"}), columns, false);
  CHECK(testing::occurrences(text, "[") == 30);
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) CHECK(display_width(line) <= columns);
}

TEST_CASE("each of several sets has a named row") {
  puzzles::Model model;
  model.add_set("corners", {"1", "2"});
  model.add_set("edges", {"a", "b", "c"});
  const std::vector<Step> steps = steps_from_goal(model, {});
  CHECK(solution_text({model}, steps, 80, false) ==
        "         start\n"
        "corners  1  2\n"
        "edges    a  b  c\n");
  CHECK_THAT(solution_svg({model}, steps), ContainsSubstring(">edges<"));
}

TEST_CASE("a missing square is blank, and wide labels keep their columns") {
  const puzzles::Model model = notched_board("王", "é");
  CHECK(solution_text({model}, steps_from_goal(model, {"a1-b1"}), 80, false) ==
        "    start       1. a1-b1\n"
        "2 | 王          王\n"
        "1 |  é   .       .  [é]\n"
        "     a   b       a   b\n");
}

TEST_CASE("Magic Squares is a sheet whose slots run clockwise") {
  const puzzles::Puzzle puzzle = puzzles::load_puzzle("msquare");
  CHECK(solution_text(puzzle, steps_from_goal(puzzle.model, {"C"}), 80, false) ==
        " start          1. C\n"
        " 1  2  3  4     1 [7][2] 4\n"
        " 8  7  6  5     8 [6][3] 5\n");
}

TEST_CASE("a graph's slots are numbered as its moves number them") {
  puzzles::Model model;
  model.add_set("pieces", {"A", "B", "."});
  model.moves = {puzzles::slide(3, 0, 2, "1-3")};
  CHECK(solution_text({model}, steps_from_goal(model, {"1-3"}), 80, false) ==
        "start   A  B  .\n"
        "1. 1-3  .  B [A]\n"
        "        1  2  3\n");
}

TEST_CASE("a cube is drawn as a net, in its colours") {
  const puzzles::Puzzle cube = puzzles::load_puzzle("cube222");
  const std::vector<Step> steps = steps_from_goal(cube.model, {"R"});
  CHECK(solution_text(cube, steps, 80, false) ==
        " start                  1. R\n"
        "      U U                    U F\n"
        "      U U                    U F\n"
        " L L  F F  R R  B B     L L  F D  R R  U B\n"
        " L L  F F  R R  B B     L L  F D  R R  U B\n"
        "      D D                    D B\n"
        "      D D                    D B\n");
  CHECK(testing::occurrences(solution_text(cube, steps, 80, true), "48;5;196mR ") == 2 * 4);
  const std::string svg = solution_svg(cube, steps);
  CHECK(testing::is_sound_markup(svg));
  CHECK(testing::occurrences(svg, "<rect") == 1 + 2 * 24);
  CHECK(testing::occurrences(svg, "#d7191c") == 2 * 4);

  // Pieces that a goal has renamed have no colours.
  const auto renamed = puzzles::load_definition("cube222", {.goals = {"a a a a b b b"}});
  CHECK(solution_text(renamed, steps_from_goal(renamed.model, {}), 80, false) ==
        "start  a  a  a  a  b  b  b\n");
}

TEST_CASE("colour highlights the changed pieces and nothing else") {
  const puzzles::Model model = puzzles::built_in("pancake:3");
  CHECK(solution_text({model}, steps_from_goal(model, {"F3"}), 80, true) ==
        "start  1  2  3\n"
        "1. F3 \x1b[1;36m[3]\x1b[0m 2 \x1b[1;36m[1]\x1b[0m\n");
}

TEST_CASE("the picture has a tile for each square, and marks both ends of a jump") {
  const puzzles::Model model = notched_board("A", "B");
  const std::string svg = solution_svg({model}, steps_from_goal(model, {"a1-b1"}));
  CHECK(testing::is_sound_markup(svg));
  CHECK(testing::occurrences(svg, "<rect") == 1 + 2 * 3);
  CHECK(testing::occurrences(svg, "stroke-dasharray") == 2);
  CHECK(testing::occurrences(svg, kAccentColour) == 2);
  CHECK_THAT(svg, ContainsSubstring(">1. a1-b1<"));
  for (const char* name : {">a<", ">b<", ">1<", ">2<"}) CHECK(testing::occurrences(svg, name) == 2);
}

TEST_CASE("the picture shows a twist as a badge") {
  puzzles::Model model;
  model.add_set("pieces", {"A"}, 100);
  const std::vector<Step> steps = {{"", model.goal}, {"T", {{.label = 0, .twist = 42}}}};
  CHECK(testing::occurrences(solution_svg({model}, steps), ">42<") == 1);
}

TEST_CASE("a solution with no steps draws no boards") {
  const puzzles::Model model = puzzles::built_in("knights");
  CHECK(solution_text({model}, {}, 80, false).empty());
  CHECK_THAT(solution_svg({model}, {}), ContainsSubstring(">knights, no solution<"));
}

TEST_CASE("a solution keeps a user's text as text, and cuts it short") {
  const std::string& text = testing::kAwkwardText;
  puzzles::Model model{.name = text};
  model.add_set(text, {text});
  model.add_set("long", {std::string(5000, 'x')});
  const std::vector<Step> steps = {{"", model.goal}, {text, model.goal}};
  CHECK(testing::has_only_showable_bytes(solution_text({model}, steps, 80, false)));
  CHECK(solution_text({model}, steps, 80, false).size() < 300);
  CHECK(testing::is_sound_markup(solution_svg({model}, steps)));
}

}  // namespace
}  // namespace strata::cli
