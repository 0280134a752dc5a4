// Magic Squares: a sheet of eight squares, whose slots run clockwise from the top left.
//
//     1 2 3 4
//     8 7 6 5
#pragma once

#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// Cases are targets. `A` swaps the rows, `B` shifts both to the right, and `C` turns the middle
/// four squares clockwise.
Model magic_squares_model();

}  // namespace strata::puzzles
