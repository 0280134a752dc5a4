// From the PUZZLE on a command line to a puzzle: a built-in name, a .toml file or a .tws file.
#pragma once

#include <string>
#include <string_view>

#include "puzzles/model/moves.hpp"
#include "puzzles/rules/puzzle.hpp"
#include "strata/load_options.hpp"

namespace strata::puzzles {

/// Throws InputError, as `FILE:LINE: cause` when the fault is within a file.
Puzzle load_puzzle(const std::string& name_or_path, const MoveChoice& choice = {});

/// The same, with all that the user may change about the puzzle.
Puzzle load_definition(const std::string& name_or_path, const LoadOptions& options);

/// The same for a file's bytes. `path` picks the format and is named in messages.
Puzzle parse_definition(std::string_view bytes, const std::string& path,
                        const MoveChoice& choice = {});

}  // namespace strata::puzzles
