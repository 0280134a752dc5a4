// Which powers of which moves are searched, under `--metric` and `--moves`.
#pragma once

#include "puzzles/definitions/load.hpp"
#include "puzzles/definitions/tws/move_book.hpp"
#include "puzzles/model/moves.hpp"

namespace strata::puzzles {

/// Gives the model its moves, and notes the rotations left out and the names used twice. Throws
/// LineFault past the limit on moves, and InputError for a fault in `choice`.
void add_searched_moves(const MoveBook& book, const MoveChoice& choice, Definition& definition);

}  // namespace strata::puzzles
