// A view is one look-up in a table: of a state's image under a symmetry, or of its inverse's.
//
// A view is tight if its distance is all the moves left. A move that leaves the view's colours
// alone then cannot be the last, or the goal would look solved one move sooner. Likewise it cannot
// be the first if the view is of the inverse. (De Bondt found the first rule for the cube, and
// Rokicki's nxopt has the second.)
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "puzzles/bounds/twisty/colouring.hpp"

namespace strata::puzzles {

/// A bit for each of the first 63 moves, and one for all the rest.
using MoveMask = std::uint64_t;
inline constexpr MoveMask kEveryMove = ~MoveMask{0};

constexpr MoveMask mask_of_move(std::size_t move) {
  return MoveMask{1} << std::min<std::size_t>(move, 63);
}

struct View {
  View(const StickerPuzzle& puzzle, const Colouring& colouring, const Symmetry& symmetry,
       bool inverts)
      : of_inverse(inverts) {
    const Colouring seen = seen_through(colouring, symmetry);
    for (std::size_t move = 0; move < puzzle.moves.size(); ++move) {
      if (!fixes(puzzle.moves[move], seen)) changing |= mask_of_move(move);
    }
  }

  bool of_inverse;
  /// The moves that do not leave the goal looking solved in this view.
  MoveMask changing = 0;
};

/// Calls `add(symmetry)` for each of these symmetries whose view is a bound.
template <class Add>
void for_each_view(const StickerPuzzle& puzzle, const Colouring& colouring,
                   std::span<const std::size_t> symmetries, bool of_inverse, Add add) {
  for (const std::size_t i : symmetries) {
    const Symmetry& symmetry = puzzle.symmetries[i];
    if (!of_inverse || puzzle.has_inverse(seen_through(colouring, symmetry))) add(symmetry);
  }
}

}  // namespace strata::puzzles
