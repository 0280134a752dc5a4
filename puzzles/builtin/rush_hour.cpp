// Rush Hour: cars slide along their length, until the red one reaches the right edge.

#include <cstddef>
#include <string_view>

#include "puzzles/builtin/named_puzzles.hpp"
#include "puzzles/rules/blocks/blocks.hpp"

namespace strata::puzzles {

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

}  // namespace strata::puzzles
