// The ksolve-style definitions that twsearch reads. docs/definitions.md describes them.
#pragma once

#include "puzzles/definitions/load.hpp"
#include "puzzles/definitions/tws/move_names.hpp"
#include "puzzles/definitions/tws/tws_blocks.hpp"

namespace strata::puzzles {

/// What a scramble file can refer to that the model has no place for.
struct ScrambleNotation {
  TwsSets sets;
  MoveNames moves;
};

/// Works out the derived moves, gives the model the powers that `choice` selects, and notes the
/// moves left out and the names used twice. Throws as `read_tws_puzzle` does.
Puzzle finish_definition(Model model, ScrambleNotation notation, const MoveChoice& choice);

}  // namespace strata::puzzles
