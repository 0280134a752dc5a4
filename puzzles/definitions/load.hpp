// From the PUZZLE on a command line to a puzzle: a built-in name, a .toml file or a .tws file.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "puzzles/model/model.hpp"
#include "puzzles/model/moves.hpp"
#include "puzzles/rules/puzzle.hpp"
#include "strata/load_options.hpp"
#include "strata/puzzles.hpp"

namespace strata::puzzles {

/// Throws InputError, as `FILE:LINE: cause` when the fault is within a file.
Puzzle load_puzzle(const std::string& name_or_path, const MoveChoice& choice = {});

/// The same, with all that the user may change about the puzzle.
Puzzle load_definition(const std::string& name_or_path, const LoadOptions& options);

/// The same for a file's bytes. `path` picks the format and is named in messages.
Puzzle parse_definition(std::string_view bytes, const std::string& path,
                        const MoveChoice& choice = {});

// What `--goal` and `--zero-based` do to a puzzle once it is loaded. Both throw InputError.

/// The labels of the first goal that names every piece say what the pieces are. `flag` is for
/// messages.
void choose_goals(Puzzle& puzzle, std::span<const std::string> goals,
                  std::string_view flag = "--goal");

/// Takes one from every label of a family that counts from 1.
void count_from_zero(Puzzle& puzzle);

/// A puzzle that a program gives as lists, with slots counted from 0.
/// An empty goal is `0 1 2 ...`. Throws InputError.
Model read_permutation_lists(std::span<const NamedPermutation> moves,
                             std::vector<std::string> goal);

}  // namespace strata::puzzles
