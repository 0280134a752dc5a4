// The guide for beams on a sliding board. A slide moves one piece, so a child's score and hash
// follow from its parent's in a few steps, whatever the size of the board.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/core/memory.hpp"
#include "engine/search/beam.hpp"
#include "puzzles/short/sliding/slide_board.hpp"

namespace strata::puzzles {

/// What a beam knows of the piece in a cell. Pieces of one kind are alike to it.
using PieceKind = std::uint16_t;
inline constexpr PieceKind kHoleKind = 0;

/// A state's score is the sum of the costs of its pieces, less `least`.
struct SlideCosts {
  /// By kind, and then by cell. A hole costs nothing.
  detail::Buffer<std::uint32_t> table;
  std::uint32_t least = 0;
};

/// One beam, from the state that has these kinds in its cells to one of score 0. Its nodes are of
/// no use to the caller. Throws OutOfMemory.
detail::BeamResult slide_beam(const SlideBoard& board, const SlideCosts& costs,
                              std::span<const PieceKind> start, const detail::BeamLimits& limits,
                              const detail::Context& context);

/// What that beam spends on a node.
double slide_node_nanoseconds(const SlideBoard& board, std::size_t holes);

}  // namespace strata::puzzles
