#include "puzzles/notation/held_moves.hpp"

#include <algorithm>

#include "puzzles/model/moves.hpp"

namespace strata::puzzles {

Move HeldMoves::as_held(const Move& move, std::size_t slots) const {
  const auto moves_the_rest_alike = [&](const Move& rotation) {
    for (std::size_t slot = slots; slot < whole.slots(); ++slot) {
      if (rotation.takes[slot] != move.takes[slot] || rotation.twists[slot] != move.twists[slot]) {
        return false;
      }
    }
    return true;
  };
  // Had the solved puzzle been turned back first, those pieces would now be at home.
  const Move& rotation = *std::ranges::find_if(rotations, moves_the_rest_alike);
  Move held = compose(whole, inverse(whole, rotation), move);
  held.takes.resize(slots);
  held.twists.resize(slots);
  return held;
}

}  // namespace strata::puzzles
