#include "puzzles/bounds/symmetries.hpp"

#include <tuple>

#include "puzzles/builtin/families.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_model.hpp"

namespace strata::puzzles {
namespace {

void check_symmetries(const Model& model) {
  const Stickers stickers(model);
  const std::vector<Sticker>& colours = stickers.goal_colours();
  for (const Symmetry& symmetry : find_symmetries(model)) {
    bool holds = true;
    for (std::size_t id = 0; id < model.moves.size(); ++id) {
      const Move& move = model.moves[id];
      const Move& image = model.moves[symmetry.moves[id]];
      const std::vector<Sticker> before = stickers.images(move);
      const std::vector<Sticker> after = stickers.images(image);
      for (Sticker each = 0; each < stickers.size(); ++each) {
        holds &= symmetry.stickers[before[each]] == after[symmetry.stickers[each]];
      }
      holds &= move.hole ? image.hole == symmetry.slots[*move.hole] : !image.hole;
    }
    for (Sticker each = 0; each < stickers.size(); ++each) {
      const Slot slot = stickers.slot_of(each);
      holds &= colours[symmetry.stickers[each]] == colours[symmetry.stickers[colours[each]]];
      holds &= stickers.slot_of(symmetry.stickers[each]) == symmetry.slots[slot];
      holds &= (model.goal[slot].label == model.hole) ==
               (model.goal[symmetry.slots[slot]].label == model.hole);
    }
    CHECK(holds);
  }
}

TEST_CASE("the symmetries of the built-in puzzles are all found") {
  const auto [name, moves, count] =
      GENERATE(table<std::string, std::vector<std::string>, std::size_t>({
          {"cube333", {}, 48},
          {"cube333", {"U", "R"}, 4},
          {"cube333", {"U", "D", "R2", "L2", "F2", "B2"}, 16},
          {"cube222", {}, 6},
          {"lrx:9", {}, 2},
          {"lx:9", {}, 1},
          {"pancake:7", {}, 1},
          {"transpositions:5", {}, 120},
          {"transpositions:9", {}, 128},
          {"sliding:4x4", {}, 2},
          {"sliding:3x4", {}, 1},
      }));
  CAPTURE(name, moves);
  const Model model = built_in(name, {.only = moves});
  CHECK(find_symmetries(model).size() == count);
  check_symmetries(model);
}

TEST_CASE("a board has the symmetries that keep its hole in place") {
  Model model = built_in("sliding:5x5");
  std::swap(model.goal[12], model.goal[24]);
  CHECK(find_symmetries(model).size() == 8);
  check_symmetries(model);
}

TEST_CASE("symmetries take moves to moves on random models") {
  const std::uint64_t seed = GENERATE(range(std::uint64_t{0}, 4 * testing::kModelShapes));
  CAPTURE(seed);
  check_symmetries(testing::random_model(seed));
}

}  // namespace
}  // namespace strata::puzzles
