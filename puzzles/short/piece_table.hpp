// The distances of a few pieces from the goal of a phase.
//
// A row holds the distance after each move, so that one cache miss scores all of a node's children.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engine/core/context.hpp"
#include "puzzles/short/point_puzzle.hpp"

namespace strata::puzzles {

/// From anywhere that `moves` reach, to anywhere that the next phase's moves can solve.
struct Phase {
  MoveList moves;
  MoveList next_moves;
  /// A move that shifts every piece, such as a turn of a whole ring, costs nothing in its tables.
  /// Their distances are then not squared, which would send the ring round after its worst pieces.
  bool has_free_shifts = false;
  /// The logarithm of the number of its cosets, to base 10.
  double digits = 0;
};

bool shifts_every_piece(const PointPuzzle& puzzle, std::uint32_t move);

class PieceTable {
 public:
  /// So many bytes may be read past the end of a row.
  static constexpr std::size_t kSpareBytes = 16;

  /// `orbits` are those of the phase's moves. Throws OutOfMemory.
  PieceTable(const PointPuzzle& puzzle, const Phase& phase, std::span<const Point> orbits,
             std::vector<Slot> pieces, const detail::Context& context);

  /// The distance after each of the phase's moves, and then the present one.
  const std::uint8_t* row_of(const Point* places) const {
    std::uint32_t offset = 0;
    const std::uint32_t* offsets = offsets_.data();
    for (const Slot piece : pieces_)
      offset += std::exchange(offsets, offsets + points_)[places[piece]];
    return &rows_[offset];
  }

 private:
  std::vector<Slot> pieces_;
  std::size_t points_;
  /// By piece and then by point: what it adds to the offset of a row.
  std::vector<std::uint32_t> offsets_;
  detail::Buffer<std::uint8_t> rows_;
};

}  // namespace strata::puzzles
