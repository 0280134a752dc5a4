// The 3x3x3 cube, with its pieces in Kociemba's order and twisted by his rule.
#pragma once

#include "puzzles/model/moves.hpp"

namespace strata::puzzles {

/// Also reads a state from its 54 facelets: the faces `URFDLB`, each row by row. A facelet is any
/// letter, and belongs to the face whose centre has that letter.
Model cube333_model(const MoveChoice& choice);

}  // namespace strata::puzzles
