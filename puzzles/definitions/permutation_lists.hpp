// A puzzle that a program gives as lists, with slots counted from 0.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "puzzles/model/model.hpp"
#include "strata/puzzles.hpp"

namespace strata::puzzles {

/// An empty goal is `0 1 2 ...`. Throws InputError.
Model read_permutation_lists(std::span<const NamedPermutation> moves,
                             std::vector<std::string> goal);

}  // namespace strata::puzzles
