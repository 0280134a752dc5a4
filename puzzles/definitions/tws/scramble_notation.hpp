#pragma once

#include "puzzles/definitions/tws/move_book.hpp"
#include "puzzles/definitions/tws/tws_blocks.hpp"

namespace strata::puzzles {

/// What a scramble file can refer to that the model has no place for.
struct ScrambleNotation {
  TwsSets sets;
  MoveBook moves;
};

}  // namespace strata::puzzles
