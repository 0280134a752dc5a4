// Klotski: blocks slide any way, until a 2x2 one is at the middle of the bottom.

#include "puzzles/builtin/named_puzzles.hpp"
#include "puzzles/rules/blocks/blocks.hpp"

namespace strata::puzzles {

Puzzle klotski(const MoveChoice& choice) {
  Puzzle puzzle = block_puzzle(
      {.metric = Metric::path, .goal = BlockVariant::Goal::square_at_bottom, .empty_aliases = "@"},
      full_grid(5, 4), choice);
  for (const int square : {13, 14, 17, 18}) puzzle.model.goal[square] = {kLetterA};
  return puzzle;
}

}  // namespace strata::puzzles
