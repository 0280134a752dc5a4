#include "puzzles/model/moves.hpp"

#include "puzzles/builtin/families.hpp"
#include "tests/support/catch.hpp"

namespace strata::puzzles {
namespace {

std::string move_names(const Model& model) {
  std::string names;
  for (const Move& move : model.moves) names += (names.empty() ? "" : " ") + move.name;
  return names;
}

TEST_CASE("a move's inverse undoes it, twists included") {
  const Model model = built_in(GENERATE("cube222", "burnt:5", "lx:6", "msquare"));
  for (const Move& move : model.moves) {
    CHECK(apply(model, inverse(model, move), apply(model, move, model.goal)) == model.goal);
    CHECK(same_effect(compose(model, move, inverse(model, move)), identity_move(model.slots())));
  }
}

TEST_CASE("the metric and the chosen moves decide the cube's powers") {
  CHECK(move_names(built_in("cube222")) == "U U2 U' R R2 R' F F2 F'");
  CHECK(move_names(built_in("cube222", {.metric = Metric::quarter})) == "U U' R R' F F'");
  CHECK(move_names(built_in("cube222", {.only = {"R2", "U"}})) == "U U2 U' R2");
  CHECK_THROWS_WITH(built_in("cube222", {.only = {"D"}}), ContainsSubstring("no move called 'D'"));
}

TEST_CASE("one-way moves take their order less one to undo") {
  CHECK(longest_undo(built_in("knights")) == 1U);
  CHECK(longest_undo(built_in("msquare")) == 3U);
  CHECK(longest_undo(built_in("lx:9")) == 8U);
  CHECK_FALSE(longest_undo(built_in("sliding:3x3", {.only = {"d", "l", "r"}})));
}

TEST_CASE("a bad puzzle name says how to write it") {
  CHECK_THROWS_WITH(built_in("pancake"), ContainsSubstring("pancake:N"));
  CHECK_THROWS_WITH(built_in("topspin:3"), ContainsSubstring("from 4 to 255"));
  CHECK_THROWS_WITH(built_in("sliding:9"), ContainsSubstring("RxC"));
  CHECK_THROWS_WITH(built_in("chess"), ContainsSubstring("strata list"));
}

}  // namespace
}  // namespace strata::puzzles
