// All that one rung of a twisty puzzle's ladder looks states up in.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/tables/table_cache.hpp"
#include "puzzles/bounds/move_pruning.hpp"
#include "puzzles/bounds/twisty/ball/ball_view.hpp"
#include "puzzles/bounds/twisty/pattern_choice.hpp"
#include "puzzles/bounds/twisty/perimeter.hpp"
#include "puzzles/bounds/twisty/table_view.hpp"

namespace strata::puzzles {

/// Which tables to build.
struct TwistyRung {
  Pattern pattern;
  /// Lists smaller patterns, while the others are built. May be empty.
  std::function<std::vector<PatternViews>()> list_companions;
  std::optional<BallPattern> ball;
  PerimeterSize perimeter;
  /// How many move sequences the pruning looks at.
  std::size_t pruned_sequences = MovePruning::kFewSequences;
  /// What it takes to make all these at the same time.
  double bytes_at_once = 0;
};

/// Its views point into it, so it cannot be moved.
class TwistyTables {
 public:
  /// Keeps a reference to the puzzle. Throws OutOfMemory.
  TwistyTables(const Model& model, const StickerPuzzle& puzzle, const TwistyRung& rung,
               const detail::TableCache& cache, const detail::Context& context);
  TwistyTables(const TwistyTables&) = delete;
  TwistyTables& operator=(const TwistyTables&) = delete;

  MovePruning pruning;
  std::optional<Perimeter> perimeter;
  /// The ball's core and then the whole ball, if there is one.
  std::vector<BallLayout> ball_layouts;
  /// The inverse's come first. Whatever a parent's were, they are as likely to drop its child.
  std::vector<BallView> ball_views;
  /// The views whose coordinates a node carries, and those that are worked out from its pieces.
  std::vector<TableView> carried;
  std::vector<TableView> computed;
  /// The furthest of the table views'.
  std::uint32_t reach = 0;

 private:
  struct ViewedTable {
    std::unique_ptr<PatternTable> table;
    std::vector<TableView> views;
    /// Its `shares_beyond`, if it goes with a ball.
    std::vector<double> dropped;
  };

  void add_ball(const BallPattern& pattern, const detail::TableCache& cache,
                const detail::Context& context);
  ViewedTable build_table(const PatternViews& wanted, bool has_ball,
                          const detail::TableCache& cache, const detail::Context& context) const;
  void add_table(ViewedTable built);
  std::uint32_t reach_beside_ball(std::span<const double> dropped) const;

  const StickerPuzzle& puzzle_;
  std::optional<PatternBall> ball_;
  std::vector<std::unique_ptr<PatternTable>> tables_;
};

}  // namespace strata::puzzles
