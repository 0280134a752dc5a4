// The built-in puzzles of one size. Each is in the file of its name.
#pragma once

#include "puzzles/model/moves.hpp"
#include "puzzles/rules/puzzle.hpp"

namespace strata::puzzles {

Puzzle knights(const MoveChoice& choice);
Puzzle magic_squares(const MoveChoice& choice);
Puzzle cube222(const MoveChoice& choice);
Puzzle cube333(const MoveChoice& choice);
Puzzle rush_hour(const MoveChoice& choice);
Puzzle klotski(const MoveChoice& choice);

/// Whatever its name and its goal.
bool has_moves_of_magic_squares(const Model& model);

}  // namespace strata::puzzles
