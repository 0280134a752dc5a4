#include "engine/explore/explore.hpp"

#include <algorithm>
#include <memory>
#include <numeric>

#include "engine/explore/antipodes.hpp"
#include "engine/hashed/ball.hpp"
#include "engine/ranked/ranked_search.hpp"
#include "engine/tiled/tiled_search.hpp"
#include "strata/detail/adapter.hpp"

namespace strata::detail {
namespace {

struct PlannedSearch {
  std::shared_ptr<const Indexing> indexing;
  std::unique_ptr<LayerSearch> search;
};

PlannedSearch start_search(const Space& space, const Plan& plan, const Context& context) {
  if (plan.method == Method::tiled) {
    const std::shared_ptr<const Tiling> tiling = space.tiling().build(context);
    return {tiling, std::make_unique<TiledSearch>(space, *tiling, plan.update, context)};
  }
  if (plan.method == Method::ranked) {
    const std::shared_ptr<const Ranking> ranking = space.ranking().build(context);
    return {ranking, std::make_unique<RankedSearch>(space, *ranking, context)};
  }
  const auto capacity = static_cast<std::size_t>(plan.size) + 64;
  return {nullptr,
          std::make_unique<Ball>(space.graph(), space.root(), space.outward(), context, capacity)};
}

/// Nobody knows which layer is the last until it has passed. Small ones are cheap to look at.
bool may_be_last(std::span<const std::uint64_t> layers) {
  constexpr std::uint64_t kAlwaysSmall = 1 << 16;
  const auto total = std::accumulate(layers.begin(), layers.end(), std::uint64_t{0});
  return layers.back() <= std::max(kAlwaysSmall, total / 1024);
}

}  // namespace

Plan plan_exploration(const Space& space, const ExploreRequest& request, const Context& context) {
  const LayerRecorder* recorder = request.recorder;
  return plan_search(space,
                     {.method = request.method,
                      .max_depth = request.max_depth,
                      .visits_layers = recorder != nullptr || request.antipodes > 0,
                      .extra_bits = recorder != nullptr ? recorder->bits_per_index() : 0},
                     context);
}

Exploration explore(const Space& space, const ExploreRequest& request, const Context& context) {
  const Plan plan = plan_exploration(space, request, context);
  require_room(plan, context.memory);
  const std::size_t width = space.graph().width();
  PlannedSearch planned = start_search(space, plan, context);
  if (request.recorder != nullptr) request.recorder->begin(plan, planned.indexing, 0);

  Exploration result;
  const auto after_layer = [&](std::span<const std::uint64_t> layers) {
    if (request.recorder != nullptr) {
      request.recorder->record(*planned.search, static_cast<std::uint32_t>(layers.size() - 1));
    }
    result.antipodes.clear();
    if (request.antipodes > 0 && may_be_last(layers)) {
      result.antipodes = least_states(*planned.search, width, request.antipodes);
    }
  };
  result.census = run_levels(*planned.search,
                             {.max_depth = request.max_depth, .after_layer = after_layer}, context);
  planned.search.reset();
  if (request.recorder != nullptr) request.recorder->finish(result.census);

  if (!result.census.complete) {
    result.antipodes.clear();
  } else if (request.antipodes > 0 && result.antipodes.empty()) {
    planned = {};
    planned = start_search(space, plan, context.unobserved());
    const auto deepest = static_cast<std::uint32_t>(result.census.layers.size() - 1);
    run_levels(*planned.search, {.max_depth = deepest}, context.unobserved());
    result.antipodes = least_states(*planned.search, width, request.antipodes);
  }
  return result;
}

Census explore_space(const Space& space, const Options& options) {
  MemoryBudget memory(options.memory_bytes);
  Census census;
  with_threads(options.threads, [&] {
    census = explore(space, {.method = options.method, .max_depth = options.max_depth},
                     {memory, options.observer, options.stop})
                 .census;
  });
  return census;
}

}  // namespace strata::detail
