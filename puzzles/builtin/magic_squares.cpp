#include "puzzles/builtin/magic_squares.hpp"

#include "puzzles/model/moves.hpp"

namespace strata::puzzles {

Model magic_squares_model() {
  Model model;
  model.add_set("pieces", numbered_labels(8));
  model.cases_are_targets = true;
  model.sheet = Grid{.rows = 2, .columns = 4, .squares = {0, 1, 2, 3, 7, 6, 5, 4}};
  model.moves = {permutation_move("A", {7, 6, 5, 4, 3, 2, 1, 0}),
                 permutation_move("B", {3, 0, 1, 2, 5, 6, 7, 4}),
                 permutation_move("C", {0, 6, 1, 3, 4, 2, 5, 7})};
  return model;
}

}  // namespace strata::puzzles
