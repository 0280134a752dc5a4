// Splits a sliding puzzle's pieces into patterns. A table knows only how the pieces of one pattern
// get in each other's way, and those that end up close together do so most.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "puzzles/bounds/sliding/board_graph.hpp"

namespace strata::puzzles {

struct Partition {
  std::vector<CellSet> patterns;
  /// How well the partition keeps close pieces together. Larger patterns may fit the board worse.
  int score = -1;
};

/// Splits the goal cells of some pieces into sets of `size`, and one set of the rest.
/// `mirror` maps each cell to its image in a second view, which should part different neighbours.
Partition partition_cells(const BoardGraph& board, CellSet pieces, std::size_t size,
                          std::span<const Slot> mirror);

}  // namespace strata::puzzles
