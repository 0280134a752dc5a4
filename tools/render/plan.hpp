// The result of `strata explore --dry-run`.
#pragma once

#include <string>

#include "puzzles/library/exploration.hpp"

namespace strata::cli {

std::string plan_text(const puzzles::CensusPlan& view);
std::string plan_csv(const puzzles::CensusPlan& view);

}  // namespace strata::cli
