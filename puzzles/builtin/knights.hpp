// Knights in FEN: twelve black and twelve white knights on a 5x5 board. A knight jumps into the one
// empty square, and the goal has the colours on either side of the diagonal.
#pragma once

#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// `1` is black and `0` is white. With two colours and one hole, it is searched as a ColourBoard.
Model knights_model();

}  // namespace strata::puzzles
