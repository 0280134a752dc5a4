// Counts a space by depth, and finds its deepest states.
#pragma once

#include <functional>
#include <vector>

#include "engine/methods/plan.hpp"

namespace strata::detail {

struct Exploration {
  Census census;
  /// The least deepest states by their words, whatever the method. Empty if the census is partial.
  std::vector<Word> antipodes;
};

using ResultWriter = std::function<void(const Exploration& found)>;

/// What `explore` would do, even if it does not fit. Its memory is the likeliest, not the least.
Plan plan_exploration(const Space& space, const SearchRequest& request, const Context& context);

/// Every rank of a cluster calls it, and rank 0 has the result. There `deliver` writes it, while
/// the work folder still holds the search: if that throws, a later run has nothing to repeat.
Exploration explore(const Space& space, const SearchRequest& request, const Context& context,
                    const ResultWriter& deliver = {});

}  // namespace strata::detail
