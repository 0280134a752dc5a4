// A board on which one hole slides both ways, as a graph of its cells.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// A bit for each cell.
using CellSet = std::uint64_t;

constexpr CellSet cell_bit(std::size_t cell) { return CellSet{1} << cell; }

/// How many of the set's cells come before this one.
inline unsigned cells_before(CellSet cells, std::size_t cell) {
  return std::popcount(cells & (cell_bit(cell) - 1));
}

struct BoardGraph {
  /// A set of cells shares a word with 24 other bits in a node of the search.
  static constexpr std::size_t kMostCells = 40;

  /// Empty unless the model is such a board, small, connected and bipartite.
  static std::optional<BoardGraph> of(const Model& model);

  std::size_t cells() const { return neighbours.size(); }
  /// The cells of `open` that can be reached through it from those of `from`.
  CellSet flood(CellSet from, CellSet open) const;

  std::vector<CellSet> neighbours;
  /// The moves from each cell to each other, on an empty board.
  std::vector<std::vector<std::uint8_t>> distances;
  /// Where the goal has the hole, and the cells that are an odd distance from there.
  std::size_t hole = 0;
  CellSet odd = 0;
};

// Splits a sliding puzzle's pieces into patterns. A table knows only how the pieces of one pattern
// get in each other's way, and those that end up close together do so most.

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
