// The search tree of a twisty puzzle, pruned by its tables.
#pragma once

#include <memory>

#include "engine/search/heuristic.hpp"
#include "puzzles/bounds/twisty/twisty_tables.hpp"

namespace strata::puzzles {

/// Builds the tables. The bound is the largest distance in any view of any of them.
std::unique_ptr<detail::Heuristic> build_pattern_heuristic(
    const std::shared_ptr<const Model>& model, std::shared_ptr<const StickerPuzzle> puzzle,
    const TwistyRung& rung, const detail::TableCache& cache, const detail::Context& context);

}  // namespace strata::puzzles
