// The search tree of a twisty puzzle, pruned by its tables.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/search/heuristic.hpp"
#include "engine/tables/table_cache.hpp"
#include "puzzles/bounds/move_pruning.hpp"
#include "puzzles/bounds/twisty/ball/ball_pattern.hpp"
#include "puzzles/bounds/twisty/pattern_choice.hpp"
#include "puzzles/bounds/twisty/perimeter.hpp"

namespace strata::puzzles {

/// What one heuristic looks states up in.
struct TwistyTables {
  /// At least one.
  std::vector<PatternViews> patterns;
  std::optional<BallPattern> ball;
  /// The symmetries that the ball is seen through.
  std::vector<std::size_t> ball_views;
  PerimeterSize perimeter;
  /// How many move sequences the pruning looks at.
  std::size_t pruned_sequences = MovePruning::kFewSequences;
  /// There is memory to make all these at the same time.
  bool all_at_once = false;
};

/// Builds the tables. The bound is the largest distance in any view of any of them.
std::unique_ptr<detail::Heuristic> build_pattern_heuristic(
    const std::shared_ptr<const Model>& model, const StickerPuzzle& puzzle,
    const TwistyTables& tables, const detail::TableCache& cache, const detail::Context& context);

}  // namespace strata::puzzles
