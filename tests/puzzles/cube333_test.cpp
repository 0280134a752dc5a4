#include <optional>
#include <string>

#include "puzzles/builtin/families.hpp"
#include "puzzles/model/state_text.hpp"
#include "puzzles/notation/state_parser.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/oracle.hpp"

namespace strata::puzzles {
namespace {

constexpr std::string_view kSolvedFacelets =
    "UUUUUUUUURRRRRRRRRFFFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";

std::optional<std::string> respell(std::string_view text) {
  return built_in_puzzle("cube333").notation.respell(text);
}

std::string cubies_of(std::string_view facelets) {
  const Model model = built_in("cube333");
  State state;
  REQUIRE(!StateParser(model).parse(respell(facelets).value_or(""), state));
  return format_state(model, state);
}

TEST_CASE("cube333 has the published counts of positions") {
  const auto layers = [](const MoveChoice& choice) {
    const Model model = built_in("cube333", choice);
    return testing::oracle_census(model, model.goal, detail::Direction::forward, 3).layers;
  };
  CHECK(layers({}) == std::vector<std::uint64_t>{1, 18, 243, 3240});
  CHECK(layers({.metric = Metric::quarter}) == std::vector<std::uint64_t>{1, 12, 114, 1068});
  CHECK(layers({.only = {"U", "R"}}) == std::vector<std::uint64_t>{1, 6, 18, 54});
}

TEST_CASE("cube333 reads facelets as Kociemba's pieces and twists") {
  const Model model = built_in("cube333");
  const auto after = [&](std::string_view name) {
    const Move& move = *std::ranges::find(model.moves, name, &Move::name);
    return format_state(model, apply(model, move, model.goal));
  };
  CHECK(after("F") == "2:1 6:2 3 4 1:2 5:1 7 8 | 1 10:1 3 4 5 9:1 7 8 2:1 6:1 11 12");
  CHECK(cubies_of(kSolvedFacelets) == format_state(model, model.goal));
  CHECK(cubies_of("UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB") == after("R"));
  CHECK(cubies_of("UUUUUULLLURRURRURRFFFFFFFFFRRRDDDDDDLLDLLDLLDBBBBBBBBB") == after("F"));
  CHECK(cubies_of("wwwwwwwww bbbrrrrrr rrrgggggg yyyyyyyyy gggoooooo ooobbbbbb") == after("U"));
  CHECK(!respell("U R2 F'"));
  CHECK(!respell(after("F")));
}

/// The facelets after these moves.
std::string facelets_after(const char* name, std::initializer_list<std::string_view> moves) {
  const Puzzle cube = built_in_puzzle(name);
  State state = cube.model.goal;
  for (const std::string_view move : moves)
    state = apply(cube.model, *std::ranges::find(cube.model.moves, move, &Move::name), state);
  return cube.notation.facelets(state);
}

TEST_CASE("the cubes give their facelets") {
  CHECK(facelets_after("cube333", {}) == kSolvedFacelets);
  CHECK(facelets_after("cube333", {"F"}) ==
        "UUUUUULLLURRURRURRFFFFFFFFFRRRDDDDDDLLDLLDLLDBBBBBBBBB");
  // The superflip shows each edge's two faces the wrong way round.
  CHECK(facelets_after("cube333", {"U", "R2", "F",  "B",  "R", "B2", "R", "U2", "L",  "B2",
                                   "R", "U'", "D'", "R2", "F", "R'", "L", "B2", "U2", "F2"}) ==
        "UBULURUFURURFRBRDRFUFLFRFDFDFDLDRDBDLULBLFLDLBUBRBLBDB");
  CHECK(facelets_after("cube222", {"R"}) == "UFUFRRRRFDFDDBDBLLLLUBUB");

  const std::string large = facelets_after("cube333", {"R", "U2", "F'", "U", "R'", "F2"});
  std::string corners;
  for (std::size_t i = 0; i < large.size(); ++i) {
    if (i % 9 % 2 == 0 && i % 9 != 4) corners += large[i];
  }
  CHECK(facelets_after("cube222", {"R", "U2", "F'", "U", "R'", "F2"}) == corners);
}

TEST_CASE("cube333 says what is wrong with impossible facelets") {
  const auto [at, letters, message] = GENERATE(table<std::size_t, std::string, std::string>({
      {0, "", "a cube has 54 facelets, not 53"},
      {4, "R", "the centres of the faces U and R are both 'R'"},
      {2, "X", "facelet 3 is 'X', which no centre is"},
      {8, "D", "the corner at URF read 'DRF', which no corner does"},
      {7, "B", "the edge at UF read 'BF', which no edge does"},
      {7, "D", "the edge DF twice, at UF and at DF"},
  }));
  CHECK_THROWS_WITH(respell(std::string(kSolvedFacelets).replace(at, 1, letters)),
                    ContainsSubstring(message));
}

}  // namespace
}  // namespace strata::puzzles
