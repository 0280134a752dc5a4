// Looks a state up in a pattern's table of distances.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/search/heuristic.hpp"
#include "puzzles/bounds/twisty/pattern_table.hpp"
#include "puzzles/bounds/twisty/view.hpp"

namespace strata::puzzles {

/// A view of the inverse is given the places of the inverse's pieces.
struct TableView : View {
  /// Keeps a reference to the table.
  TableView(const StickerPuzzle& puzzle, const Pattern& pattern, const PatternTable& of,
            const Symmetry& symmetry, bool inverts)
      : View(puzzle, pattern.colouring, symmetry, inverts), table(&of), moves(symmetry.moves) {
    for (const Colouring& each : pattern.coordinates) hashes.emplace_back(puzzle, each, symmetry);
  }

  std::uint64_t hash_of(std::size_t axis, const Place* places) const {
    const Slot* pieces = hashes[axis].pieces().data();
    return hashes[axis]([&](std::size_t i) { return places[pieces[i]]; });
  }
  Coordinate::Value value_of(std::size_t axis, const Place* places) const {
    return table->coordinate(axis).find(hash_of(axis, places));
  }

  /// For any state. `kOutside` if the table proves that it has no path.
  std::uint32_t distance_of(const Place* places) const {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (!table->coordinate(axis).contains(hash_of(axis, places))) return detail::kOutside;
    }
    const std::uint32_t distance = table->distance(
        table->index_of(value_of(0, places), value_of(1, places), value_of(2, places)));
    return distance == table->horizon() && table->is_complete() ? detail::kOutside : distance;
  }

  const PatternTable* table;
  /// It is not looked up with more moves left than this.
  std::uint32_t reach = table->horizon();
  /// What each move is, seen this way.
  std::vector<std::uint32_t> moves;
  std::vector<PatternHash> hashes;
};

}  // namespace strata::puzzles
