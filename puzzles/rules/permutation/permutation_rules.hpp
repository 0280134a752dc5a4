// Puzzles that their model describes in full: each move permutes the slots.
#pragma once

#include <memory>

#include "puzzles/rules/rules.hpp"

namespace strata::puzzles {

const std::shared_ptr<const Rules>& permutation_rules();

}  // namespace strata::puzzles
