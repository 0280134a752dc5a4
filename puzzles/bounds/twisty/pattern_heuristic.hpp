#pragma once

#include <memory>
#include <span>

#include "engine/search/heuristic.hpp"
#include "engine/tables/table_cache.hpp"
#include "puzzles/bounds/move_pruning.hpp"
#include "puzzles/bounds/twisty/pattern_choice.hpp"

namespace strata::puzzles {

/// Builds the patterns' tables. The bound is the largest distance in any view of any of them.
std::unique_ptr<detail::Heuristic> build_pattern_heuristic(std::shared_ptr<const Model> model,
                                                           const StickerPuzzle& puzzle,
                                                           std::span<const PatternViews> patterns,
                                                           MovePruning pruning,
                                                           const detail::TableCache& cache,
                                                           const detail::Context& context);

}  // namespace strata::puzzles
