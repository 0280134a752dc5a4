// The result of `strata explore`, as a table and as a chart, and of its `--dry-run`.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "puzzles/api/exploration.hpp"

namespace strata::cli {

struct CensusView {
  std::string puzzle;
  std::string method;
  /// How many states lie at each depth, from 0.
  std::vector<std::uint64_t> layers;
  /// The search has shown that no state lies past the last layer.
  bool complete = false;
  /// Some states of the last layer.
  std::vector<std::string> antipodes;
};

/// One row and one bar for each layer, then a summary.
std::string census_text(const CensusView& view);

std::string census_csv(const CensusView& view);

/// An SVG document that charts states by depth, on a linear and on a logarithmic scale.
std::string census_svg(const CensusView& view);

std::string plan_text(const puzzles::CensusPlan& view);
std::string plan_csv(const puzzles::CensusPlan& view);

}  // namespace strata::cli
