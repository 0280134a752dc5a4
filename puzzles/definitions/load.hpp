// From the PUZZLE on a command line to a model: a built-in name, a .toml file or a .tws file.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "puzzles/model/model.hpp"
#include "puzzles/model/moves.hpp"
#include "strata/load_options.hpp"

namespace strata::puzzles {

struct ScrambleNotation;

struct Definition {
  Model model;
  /// Lines for standard error, about what was read in a way that its author may not expect.
  std::vector<std::string> notes;
  /// What `read_scramble` needs. Set for .tws files only.
  std::shared_ptr<const ScrambleNotation> scrambles;
};

/// Throws InputError, as `FILE:LINE: cause` when the fault is within a file.
Definition load_puzzle(const std::string& name_or_path, const MoveChoice& choice = {});

/// The same, with all that the user may change about the puzzle.
Definition load_definition(const std::string& name_or_path, const LoadOptions& options);

/// The same for a file's bytes. `path` picks the format and is named in messages.
Definition parse_definition(std::string_view bytes, const std::string& path,
                            const MoveChoice& choice = {});

}  // namespace strata::puzzles
