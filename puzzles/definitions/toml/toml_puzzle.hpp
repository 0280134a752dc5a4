// strata's own definition format. docs/definitions.md describes it.
#pragma once

#include <string>
#include <string_view>

#include "puzzles/model/model.hpp"
#include "puzzles/model/moves.hpp"
#include "puzzles/rules/puzzle.hpp"

namespace strata::puzzles {

/// Throws LineFault for a fault in the text, and InputError for one in `choice`.
Puzzle read_toml_puzzle(std::string_view text, const std::string& default_name,
                        const MoveChoice& choice);

}  // namespace strata::puzzles
