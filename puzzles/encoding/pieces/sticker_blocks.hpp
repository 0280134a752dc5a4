// Which stickers move together, as those of one corner of a cube do.
//
// If a map of the slots commutes with every move, a sticker and its image are never parted. Such
// a map of an orbit onto itself is a rotation of every piece, and its cycles are the pieces. One
// onto another orbit glues the two together, like the two sides of an edge that cannot be flipped.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "puzzles/encoding/key_codec.hpp"

namespace strata::puzzles {

/// Blocks of slots that the moves take onto each other.
struct BlockOrbit {
  /// A block's slots come in rings of this many, and a move turns all its rings alike.
  unsigned twists = 1;
  std::vector<std::vector<Slot>> blocks;
};

/// Leaves out the orbits in which `root` has one colour, as no move changes them. A block's fields
/// fit in a word. Empty if no two stickers move together.
/// Stored tables depend on the result, down to its order.
std::vector<BlockOrbit> find_sticker_blocks(const Model& model, const State& root,
                                            std::span<const Field> fields);

}  // namespace strata::puzzles
