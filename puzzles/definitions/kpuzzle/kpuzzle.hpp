// The KPuzzle definitions of cubing.js. docs/definitions.md describes them.
#pragma once

#include <string>
#include <string_view>

#include "puzzles/definitions/load.hpp"

namespace strata::puzzles {

/// Throws LineFault for a fault in the text, and InputError for one in `choice`.
Puzzle read_kpuzzle(std::string_view text, const std::string& default_name,
                    const MoveChoice& choice);

}  // namespace strata::puzzles
