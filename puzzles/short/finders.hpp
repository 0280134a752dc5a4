// Short paths for a model. Each kind of finder is chosen by what the moves do, never by the
// puzzle's name. docs/beams-and-phases.md teaches them.
#pragma once

#include <memory>

#include "engine/search/path_finder.hpp"
#include "puzzles/encoding/model_space.hpp"

namespace strata::puzzles {

using Finder = std::shared_ptr<const detail::PathFinder>;

/// The best that the space has. There is always one, which may refer to the space.
Finder path_finder_for(const ModelSpace& space, const detail::Context& context);

/// For any space, to which it refers: a beam search on each piece's distance from home.
Finder distance_finder(const ModelSpace& space, const detail::Context& context);

// Each other kind takes states that the model's KeyCodec has packed to its goals, by its moves. It
// is null for a model that it does not fit.

/// For moves that are all slides: a beam search, finished cell by cell if it stalls.
Finder sliding_finder(const std::shared_ptr<const Model>& model, const detail::Context& context);

/// For a stack of which any top part can be flipped: a beam search on its gaps.
Finder pancake_finder(const std::shared_ptr<const Model>& model, const detail::Context& context);

/// For a row of which any run can be reversed: a beam search on its gaps.
Finder reversal_finder(const std::shared_ptr<const Model>& model, const detail::Context& context);

/// For moves that are always legal, if a subgroup splits the puzzle into two phases that tables can
/// search exactly: Kociemba's method.
Finder two_phase_finder(const std::shared_ptr<const Model>& model, const detail::Context& context);
/// For moves that are always legal: a beam search through a chain of subgroups.
Finder phase_finder(const std::shared_ptr<const Model>& model, const detail::Context& context);

/// For more such models than that fits: the paths of a Factoriser, which are long but always found.
Finder factor_finder(const std::shared_ptr<const Model>& model, const detail::Context& context);

}  // namespace strata::puzzles
