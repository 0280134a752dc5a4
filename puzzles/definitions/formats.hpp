// The reader of each format of definition. docs/definitions.md describes them.
#pragma once

#include <string>
#include <string_view>

#include "puzzles/model/moves.hpp"
#include "puzzles/rules/puzzle.hpp"

namespace strata::puzzles {

// These throw LineFault for a fault in the text, and InputError for one in `choice`.

/// strata's own format.
Puzzle read_toml_puzzle(std::string_view text, const std::string& default_name,
                        const MoveChoice& choice);

/// The KPuzzle definitions of cubing.js.
Puzzle read_kpuzzle(std::string_view text, const std::string& default_name,
                    const MoveChoice& choice);

/// The ksolve-style definitions that twsearch reads.
Puzzle read_tws_puzzle(std::string_view text, const std::string& default_name,
                       const MoveChoice& choice);

}  // namespace strata::puzzles
