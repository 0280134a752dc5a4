#include "puzzles/definitions/tws/tws_puzzle.hpp"
#include "puzzles/model/input_error.hpp"
#include "tests/puzzles/definitions/support.hpp"

namespace strata::puzzles::definition_tests {
namespace {

constexpr std::string_view kSmallKPuzzle = R"({"$schema": "", "name": "small",
"orbits": [{"orbitName": "P", "numPieces": 4, "numOrientations": 4},
           {"orbitName": "A", "numPieces": 2, "numOrientations": 1}],
"defaultPattern": {"A": {"pieces": [0, 1]},
  "P": {"pieces": [0, 1, 5, 5], "orientation": [0, 1, 0, 0], "orientationMod": [0, 0, 1, 1]}},
"moves": {"U": {"P": {"permutation": [1, 2, 3, 0], "orientationDelta": [1, 3, 0, 0]}},
  "R": {"P": {"permutation": [1, 0, 2, 3]}, "A": {"permutation": [1, 0]}},
  "x": {"A": {"permutation": [1, 0]}}},
"derivedMoves": {"D": "R U"}})";

std::string small_kpuzzle(std::string_view from, std::string_view to) {
  std::string text(kSmallKPuzzle);
  return text.replace(text.find(from), from.size(), to);
}

Model searching_alg(const std::string& alg) {
  const std::string text = small_kpuzzle("R U\"", alg + R"(", "Later": "U'", "R": "_")");
  return parse_definition(text, "p.json", {Metric::quarter, {"D"}}).model;
}

TEST_CASE("a KPuzzle is the puzzle that the same .tws file is", "[kpuzzle]") {
  constexpr std::string_view kTws =
      "Set P 4 4\nSet A 2 1\nStartState\nP\n0 1 5 5\n0 1 ? ?\nEnd\n"
      "MoveTransformation U\nP\n1 2 3 0\n1 3 0 0\nEnd\n"
      "MoveTransformation R\nP\n1 0 2 3\nA\n1 0\nEnd\nMoveTransformation x\nA\n1 0\nEnd\n";
  for (const MoveChoice& choice : {MoveChoice{}, {Metric::quarter}, {{}, {"x", "U2"}}}) {
    check_same_puzzle(parse_definition(kSmallKPuzzle, "p.json", choice).model,
                      parse_definition(kTws, "p.tws", choice).model);
  }
  const Puzzle puzzle = parse_definition(kSmallKPuzzle, "p.JSON");
  CHECK(puzzle.model.name == "small");
  CHECK(names_of_moves(puzzle.model) == "U U2 U' R");
  CHECK(goal_after(puzzle.model, 0) == "1:2 5 5 0 | 0 1");
  CHECK(puzzle.notes.back().ends_with("unless --moves names them: D"));
  CHECK(puzzle.notation.scrambles->moves.find("D'"));
}

TEST_CASE("orientationMod may be a divisor", "[kpuzzle]") {
  const Model model =
      parse_definition(small_kpuzzle("[0, 0, 1, 1]", "[4, 2.0, 1, 1]"), "p.json").model;
  CHECK(goal_after(model, 0) == "1 5 5 0 | 0 1");
  CHECK(model.labels[0].twists == 4);
}

TEST_CASE("a twist may be negative", "[kpuzzle]") {
  check_same_puzzle(parse_definition(small_kpuzzle("[1, 3, 0", "[-3, -1, 0"), "p.json").model,
                    parse_definition(kSmallKPuzzle, "p.json").model);
}

TEST_CASE("a derived move is searched if it is a new face of a listed one", "[kpuzzle]") {
  const Puzzle ring = parse_definition(R"({
"orbits": [{"orbitName": "P", "numPieces": 5, "numOrientations": 1}],
"defaultPattern": {"P": {"pieces": [0, 1, 2, 3, 4]}},
"moves": {"U": {"P": {"permutation": [1, 2, 0, 3, 4]}}, "y": {"P": {"permutation": [1, 2, 3, 4, 0]}}},
"derivedMoves": {"R": "[y: U]", "Same": "y U y'", "Back": "R'", "B": "[y2: U']", "T": "U R", "Uv": "y"}})",
                                       "p.json");
  CHECK(names_of_moves(ring.model) == "U U' R R' B B'");
  CHECK(ring.notes.back().ends_with("unless --moves names them: Same Back T Uv"));
}

TEST_CASE("derived moves are written as cubing.js writes them", "[kpuzzle]") {
  for (const auto& [alg, plain] :
       std::vector<std::pair<std::string, std::string>>{{"[R, U]", "R U R U'"},
                                                        {"[U R: x U]", "U R x U R U'"},
                                                        {"(R U)2'", "U' R U' R"},
                                                        {"[U:[R,U2]]2", "U R U2 R U2 R U2 R U2 U'"},
                                                        {"R U3 . U2' R1 U4 U5'", "R U' U2 R U'"},
                                                        {"Later2 (R) ()", "U2 R"}}) {
    INFO(alg);
    check_same_puzzle(searching_alg(alg), searching_alg(plain));
  }
}

TEST_CASE("a faulty KPuzzle is refused with its line, its place and the cause", "[kpuzzle]") {
  for (const Refusal& refusal : std::vector<Refusal>{
           {"", ":1: this is not JSON: unexpected end of input"},
           {"[]", ":1: the definition must be an object"},
           {std::string(500, '['), "nest more than 100 deep"},
           {R"({"orbits": {}})", "older form"},
           {small_kpuzzle("[0, 1]}", "[0, 1,]}"), ":4: this is not JSON: unexpected ']'"},
           {small_kpuzzle("\"moves", "\"Moves"), "the definition has no \"moves\""},
           {small_kpuzzle("Pieces\": 2", "Pieces\": 2.5"),
            ":3: orbits[1].numPieces must be a whole"},
           {small_kpuzzle("Name\": \"A", "Name\": \"P"), ":3: orbits[1].orbitName repeats 'P'"},
           {small_kpuzzle("[0, 1]", "[0]"), ":4: defaultPattern.A.pieces has 1 numbers"},
           {small_kpuzzle("nMod", "nmod"), ":5: defaultPattern.P.orientationmod is unknown"},
           {small_kpuzzle("0, 0, 1, 1", "3, 0, 1, 1"), "orientationMod[0] must be 0 or divide"},
           {small_kpuzzle("0, 0, 1, 1", "0, 0, 1, 0"), "two of the identical pieces 5"},
           {small_kpuzzle("[1, 2, 3", "[1, 1, 3"), ":6: moves.U.P.permutation has 1 twice"},
           {small_kpuzzle("[1, 3, 0", "[1, -4, 0"), "orientationDelta[1] must be a whole number"},
           {small_kpuzzle("\"x\": {\"A", "\"x\": {\"B"), ":8: moves.x.B names no orbit"},
           {small_kpuzzle("\"x\"", "\"U\""), ":8: moves.U appears twice"},
           {small_kpuzzle("\"x\"", "\"a b\""), "holds a space"},
           {small_kpuzzle("R U", "R F"), ":9: unknown move 'F'"},
           {small_kpuzzle("R U", "[R: D]"), "'D' is defined through itself"},
           {small_kpuzzle("R U", "[R U]"), "expected ',' or ':' before ']'"},
           {small_kpuzzle("R U", "(R U"), "expected ')' at the end"},
           {small_kpuzzle("R U", std::string(99, '(')), "nest more than 16 deep"}}) {
    CHECK_THROWS_WITH(parse_definition(refusal.text, "p.json"), ContainsSubstring(refusal.message));
  }
  CHECK_THROWS_AS(parse_definition(kSmallKPuzzle, "p.json", {{}, {"U4"}}), InputError);
}

}  // namespace
}  // namespace strata::puzzles::definition_tests
