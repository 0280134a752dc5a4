#include <cstddef>
#include <string_view>

#include "puzzles/builtin/families.hpp"
#include "puzzles/rules/blocks/blocks.hpp"

namespace strata::puzzles {

/// Rush Hour: cars slide along their length, until the red one reaches the right edge.
Puzzle rush_hour(const MoveChoice& choice) {
  constexpr std::size_t kSide = 6;
  Puzzle puzzle = block_puzzle({.lengthwise = true,
                                .metric = Metric::slide,
                                .goal = BlockVariant::Goal::red_car_at_right_edge,
                                .wall = 'x',
                                .empty_aliases = "o"},
                               full_grid(kSide, kSide), choice);
  puzzle.model.goal[16] = puzzle.model.goal[17] = {kLetterA};
  puzzle.notation.respell = [](std::string_view text) {
    return board_between_numbers(text, kSide * kSide);
  };
  return puzzle;
}

/// Klotski: blocks slide any way, until a 2x2 one is at the middle of the bottom.
Puzzle klotski(const MoveChoice& choice) {
  Puzzle puzzle = block_puzzle(
      {.metric = Metric::path, .goal = BlockVariant::Goal::square_at_bottom, .empty_aliases = "@"},
      full_grid(5, 4), choice);
  for (const int square : {13, 14, 17, 18}) puzzle.model.goal[square] = {kLetterA};
  return puzzle;
}

}  // namespace strata::puzzles
