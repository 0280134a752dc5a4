// The rotations, reflections and other symmetries of a puzzle, found from its moves.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/core/stop.hpp"
#include "puzzles/bounds/stickers.hpp"

namespace strata::puzzles {

/// Takes moves to moves, and the goal to itself but for the names of its pieces. So a state is as
/// far from the goal as its image, in which the piece that belongs in slot `a` and stands in `b`
/// has become the piece that belongs in `slots[a]` and stands in `slots[b]`. Holes stay holes, and
/// identical pieces stay identical.
struct Symmetry {
  /// The image of each slot, of each sticker and of each move.
  std::vector<Slot> slots;
  std::vector<Sticker> stickers;
  std::vector<std::uint32_t> moves;
};

/// The image under `first`, and then under `second`.
Symmetry composed(Symmetry first, const Symmetry& second);

/// The megaminx has 120, and more would only slow the choice of patterns.
inline constexpr std::size_t kMostSymmetries = 128;

/// A symmetry for each way to permute the moves, the identity first, and no more than `most`. A
/// model with bans, or a very large one, gets only the identity.
std::vector<Symmetry> find_symmetries(const Model& model, std::size_t most = kMostSymmetries,
                                      const detail::Stop& stop = {});

}  // namespace strata::puzzles
