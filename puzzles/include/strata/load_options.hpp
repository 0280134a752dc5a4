// How `load` may vary a puzzle.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace strata {

/// Which powers of a move cost one: all of them, or only the move and its inverse.
/// For blocks, what costs one: each square moved, each straight run, or each block moved.
enum class Metric { half, quarter, step, slide, path };

/// Each field does what the command's flag of that name does.
struct LoadOptions {
  std::optional<Metric> metric;
  /// Empty keeps every move.
  std::vector<std::string> moves;
  /// One for each `--goal`. A case is solved at the nearest, and `?` stands for any piece.
  std::vector<std::string> goals;
  bool zero_based = false;
};

}  // namespace strata
