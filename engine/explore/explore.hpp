// Maps a whole space: plans the search, and runs the level loop on it.
#pragma once

#include <vector>

#include "engine/explore/request.hpp"
#include "engine/methods/plan.hpp"

namespace strata::detail {

struct Exploration {
  Census census;
  /// The least by their words, so the same for every method. Empty unless the census is complete.
  std::vector<Word> antipodes;
};

/// What `explore` would do, even if it does not fit. Its memory is the likeliest, not the least.
Plan plan_exploration(const Space& space, const ExploreRequest& request, const Context& context);

/// Every rank of a cluster calls it, and rank 0 has the result.
Exploration explore(const Space& space, const ExploreRequest& request, const Context& context);

}  // namespace strata::detail
