// Moves that turn the whole puzzle in the hand, as a cube's rotations, slices and wide moves do.
#pragma once

#include <cstddef>
#include <vector>

#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// A model leaves out the pieces that say how the puzzle is held, such as a cube's centres.
struct HeldMoves {
  /// The model's slots and then those of these pieces. Its moves are all that a scramble may use,
  /// with their powers.
  Model whole;
  /// Every way to turn it as a whole.
  std::vector<Move> rotations;

  /// What a move of `whole` does to a model of so many slots, for the puzzle as it is then held.
  Move as_held(const Move& move, std::size_t slots) const;
};

}  // namespace strata::puzzles
