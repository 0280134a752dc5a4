// One look-up in a pattern's table: of a state's image under a symmetry, or of its inverse's.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/tables/depth_map.hpp"
#include "puzzles/bounds/twisty/pattern_table.hpp"

namespace strata::puzzles {

/// A bit for each of the first 63 moves, and one for all the rest.
using MoveMask = std::uint64_t;
inline constexpr MoveMask kEveryMove = ~MoveMask{0};

constexpr MoveMask mask_of_move(std::size_t move) {
  return MoveMask{1} << std::min<std::size_t>(move, 63);
}

struct PatternView {
  PatternView(const StickerPuzzle& puzzle, const Pattern& pattern, const PatternTable& of,
              const Symmetry& symmetry)
      : table(&of), moves(symmetry.moves) {
    for (const Colouring& each : pattern.coordinates) hashes.emplace_back(puzzle, each, symmetry);
    const Colouring seen = seen_through(pattern.colouring, symmetry);
    for (std::size_t move = 0; move < moves.size(); ++move) {
      if (!fixes(puzzle.moves[move], seen)) changing |= mask_of_move(move);
    }
  }

  std::uint64_t hash_of(std::size_t axis, const Place* places) const {
    const Slot* pieces = hashes[axis].pieces().data();
    return hashes[axis]([&](std::size_t i) { return places[pieces[i]]; });
  }

  Coordinate::Value value_of(std::size_t axis, const Place* places) const {
    return table->coordinate(axis).find(hash_of(axis, places));
  }

  std::uint32_t distance_of(const Place* places) const {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (!table->coordinate(axis).contains(hash_of(axis, places))) return detail::kOutside;
    }
    const std::uint32_t distance = table->distance(
        table->index_of(value_of(0, places), value_of(1, places), value_of(2, places)));
    return distance == table->horizon() && table->is_complete() ? detail::kOutside : distance;
  }

  const PatternTable* table;
  /// What each move is, seen this way.
  std::vector<std::uint32_t> moves;
  std::vector<PatternHash> hashes;
  /// Those that do not leave the goal looking solved in this view.
  MoveMask changing = 0;
  bool of_inverse = false;
};

}  // namespace strata::puzzles
