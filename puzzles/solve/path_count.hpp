#pragma once

#include <memory>

#include "engine/search/path_tally.hpp"

namespace strata::puzzles {

std::unique_ptr<detail::PathTally> exact_tally();

}  // namespace strata::puzzles
