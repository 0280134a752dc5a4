// What `--goal` and `--zero-based` do to a puzzle once it is loaded. Both throw InputError.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "puzzles/definitions/load.hpp"

namespace strata::puzzles {

/// The labels of the first goal that names every piece say what the pieces are. `flag` is for
/// messages.
void choose_goals(Puzzle& puzzle, std::span<const std::string> goals,
                  std::string_view flag = "--goal");

/// Takes one from every label of a family that counts from 1.
void count_from_zero(Puzzle& puzzle);

}  // namespace strata::puzzles
