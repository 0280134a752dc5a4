#include "engine/explore/explore.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>

#include "engine/methods/hashed/ball.hpp"
#include "engine/methods/planned_search.hpp"
#include "strata/detail/adapter.hpp"

namespace strata::detail {
namespace {

/// The `count` least states, in ascending order.
std::vector<Word> least_states(std::span<const Word> states, std::size_t width, std::size_t count) {
  const auto state = [&](std::size_t i) { return states.subspan(i * width, width); };
  std::vector<std::size_t> order(states.size() / width);
  std::iota(order.begin(), order.end(), 0);
  const auto kept = order.begin() + static_cast<std::ptrdiff_t>(std::min(count, order.size()));
  std::ranges::partial_sort(order, kept, [&](std::size_t a, std::size_t b) {
    return std::ranges::lexicographical_compare(state(a), state(b));
  });
  std::vector<Word> least;
  for (const std::size_t i : std::span(order.begin(), kept)) {
    least.insert(least.end(), state(i).begin(), state(i).end());
  }
  return least;
}

std::vector<Word> least_states(LayerSearch& search, std::size_t width, std::size_t count) {
  std::vector<Word> kept;
  std::mutex mutex;
  search.visit_states([&](std::span<const Word> states) {
    const std::vector<Word> least = least_states(states, width, count);
    const std::lock_guard lock(mutex);
    kept.insert(kept.end(), least.begin(), least.end());
    if (kept.size() / width / 2 > count) kept = least_states(kept, width, count);
  });
  return least_states(kept, width, count);
}

/// Often nobody knows which layer is the last until it has passed. Small layers are cheap to scan.
bool may_be_last(const Space& space, std::span<const std::uint64_t> layers) {
  constexpr std::uint64_t kAlwaysSmall = 1 << 16;
  constexpr std::uint64_t kStatesPerSmallLayerState = 1024;
  if (layers.back() <= kAlwaysSmall) return true;
  const std::uint64_t states = std::reduce(layers.begin(), layers.end());
  return layers.back() <= states / kStatesPerSmallLayerState ||
         space.reachable() == static_cast<double>(states);
}

Exploration explore_on_ranks(const Space& space, const SearchRequest& request,
                             const Context& context, const ResultWriter& deliver) {
  const std::size_t width = space.graph().width();
  const auto least_of = [&](LayerSearch& layer) {
    const std::vector<Word> own = least_states(layer, width, request.antipodes);
    return least_states(request.ranks().gather(std::span(own)), width, request.antipodes);
  };
  PlannedSearch search(space, request, context);
  Exploration found{search.run([&](LayerSearch& layer, std::span<const std::uint64_t> layers) {
    return request.antipodes > 0 && may_be_last(space, layers) ? least_of(layer)
                                                               : std::vector<Word>();
  })};
  if (found.census.complete) {
    const std::size_t words =
        std::min<std::uint64_t>(request.antipodes, found.census.layers.back()) * width;
    found.antipodes = search.picked().size() >= words ? search.picked() : least_of(search.repeat());
    found.antipodes.resize(words);
  }
  search.finish([&] {
    if (deliver) deliver(found);
  });
  return found;
}

SearchRequest without_cluster(SearchRequest request) {
  request.cluster = nullptr;
  return request;
}

}  // namespace

Plan plan_exploration(const Space& space, const SearchRequest& request, const Context& context) {
  const bool unshared = is_too_small_to_share(space, request, context);
  Plan plan = place_search(space, unshared ? without_cluster(request) : request, context);
  if (!plan.size_is_known && plan.size > 0) {
    plan.memory_bytes = Ball::bytes_for_whole(space.graph(), plan.size);
  }
  return plan;
}

Exploration explore(const Space& space, const SearchRequest& request, const Context& context,
                    const ResultWriter& deliver) {
  Cluster& cluster = request.ranks();
  // Rank 0 decides, since the ranks' budgets may differ.
  if (!cluster.broadcast(is_too_small_to_share(space, request, context))) {
    return explore_on_ranks(space, request, context, deliver);
  }
  if (cluster.leads()) return explore_on_ranks(space, without_cluster(request), context, deliver);
  if (request.recorder != nullptr) {
    // Rank 0's recorder waits for the others, even when they have nothing to record.
    request.recorder->begin({}, nullptr, 0);
    request.recorder->finish({});
  }
  return {};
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
