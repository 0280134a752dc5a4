// The 2x2x2 cube.

#include <array>
#include <string_view>

#include "puzzles/builtin/cube_turns.hpp"
#include "puzzles/builtin/named_puzzles.hpp"

namespace strata::puzzles {

Puzzle cube222(const MoveChoice& choice) {
  // The last corner is the one that U, R and F leave in place.
  constexpr std::array<std::string_view, 8> kCorners{"URF", "UBR", "UFL", "ULB",
                                                     "DFR", "DRB", "DLF", "DBL"};
  Puzzle cube{{.name = "the cube"}};
  cube.model.add_set("pieces", numbered_labels(7), 3);
  add_cube_moves(cube, kCorners, "URF", choice);
  return cube;
}

}  // namespace strata::puzzles
