// Maps a whole space: plans the search, and runs the level loop on it.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/explore/recorder.hpp"
#include "engine/plan/plan.hpp"

namespace strata::detail {

struct ExploreRequest {
  Method method = Method::automatic;
  std::optional<std::uint32_t> max_depth;
  /// How many of the deepest states to keep.
  std::size_t antipodes = 0;
  LayerRecorder* recorder = nullptr;
};

struct Exploration {
  Census census;
  /// The least by their words, so the same for every method. Empty unless the census is complete.
  std::vector<Word> antipodes;
};

/// What `explore` would do, even if it does not fit.
Plan plan_exploration(const Space& space, const ExploreRequest& request, const Context& context);

Exploration explore(const Space& space, const ExploreRequest& request, const Context& context);

}  // namespace strata::detail
