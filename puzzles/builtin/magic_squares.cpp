// Magic Squares: a sheet of eight squares, whose slots run clockwise from the top left.
//
//     1 2 3 4
//     8 7 6 5
//
// `A` swaps the rows, `B` shifts both to the right, and `C` turns the middle four clockwise.
#include <algorithm>
#include <utility>

#include "puzzles/builtin/families.hpp"

namespace strata::puzzles {

Puzzle magic_squares(const MoveChoice& /*choice*/) {
  Model model;
  model.add_set("pieces", numbered_labels(8));
  model.cases_are_targets = true;
  model.moves = {permutation_move("A", {7, 6, 5, 4, 3, 2, 1, 0}),
                 permutation_move("B", {3, 0, 1, 2, 5, 6, 7, 4}),
                 permutation_move("C", {0, 6, 1, 3, 4, 2, 5, 7})};
  return {std::move(model), {.sheet = Grid{2, 4, {0, 1, 2, 3, 7, 6, 5, 4}}}};
}

bool has_moves_of_magic_squares(const Model& model) {
  if (!model.cases_are_targets || model.slots() != 8) return false;
  const std::vector<Move> own = magic_squares({}).model.moves;
  return std::ranges::all_of(model.moves, [&](const Move& move) {
    return std::ranges::count(own, move.takes, &Move::takes) > 0;
  });
}

}  // namespace strata::puzzles
