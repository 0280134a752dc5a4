#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

#include "strata/options.hpp"

namespace strata::puzzles {

struct SolveSettings {
  Options options;
  bool moves = true;
  bool count = false;
  std::size_t all = 0;
  /// A saved distance table to answer from.
  std::optional<std::filesystem::path> table;
};

}  // namespace strata::puzzles
