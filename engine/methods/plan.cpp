#include "engine/methods/plan.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <vector>

#include "engine/core/costs.hpp"
#include "engine/methods/hashed/ball.hpp"
#include "engine/methods/ranked/ranked_search.hpp"

namespace strata::detail {
namespace {

/// A search of unknown size is sampled for at most so many states, this share of the memory, and
/// this share of the time that a dense search would take.
constexpr double kMostSampled = 200'000;
constexpr double kSamplingMemoryShare = 1.0 / 8;
constexpr double kSamplingTimeShare = 1.0 / 20;
/// An extrapolated size beyond this has all but overflowed, and is no guess at all.
constexpr double kLargestGuess = 1e300;

template <class Built>
Plan with_offer(Plan plan, const Offer<Built>& offer, const SearchRequest& request) {
  plan.nanoseconds += costs::kDenseSetUp + costs::kIndexingByte * offer.table_bytes;
  plan.memory_bytes += offer.table_bytes + offer.size * request.extra_bits / 8;
  plan.size = offer.size;
  plan.layout = offer.layout;
  return plan;
}

/// `most_expanded` is for a search with a depth limit.
Plan plan_ranked(const Space& space, const SearchRequest& request, double most_expanded) {
  const Offer<Ranking> offer = space.ranking();
  const double edges =
      std::min(most_expanded, space.reachable().value_or(offer.size)) * space.graph().degree();
  return with_offer({.method = Method::ranked,
                     .nanoseconds = edges * costs::kRankedEdge * offer.slowness +
                                    offer.size * costs::kRankedIndex,
                     .memory_bytes = RankedSearch::bytes_for(offer.size)},
                    offer, request);
}

/// A guess from the branching factor, which is near enough for the puzzles that people search.
double layers_of(const Space& space, const Offer<Tiling>& offer) {
  // Layers grow more slowly than a tree's, and then tail off.
  constexpr double kLayersPerTreeLayer = 1.5;
  constexpr double kLeastBranching = 1.5;
  const double ways_back = space.graph().longest_undo() == 1 ? 1 : 0;
  return kLayersPerTreeLayer * std::log(offer.size) /
         std::log(std::max(kLeastBranching, offer.degree - ways_back));
}

/// A large hash table misses the cache.
double hashed_slowness(double states) {
  return costs::kHashedMissSlowdown -
         (costs::kHashedMissSlowdown - 1) / (1 + states / costs::kHashedStatesInCache);
}

bool allows(const SearchRequest& request, Method method) {
  return request.method == method || request.method == Method::automatic;
}

template <class Built>
bool is_candidate(Method method, const Offer<Built>& offer, const SearchRequest& request) {
  if (request.method == method && !offer.build) {
    throw std::invalid_argument("the " + std::string(name_of(method)) +
                                " method does not fit this puzzle: " + offer.refusal);
  }
  return static_cast<bool>(offer.build);
}

std::vector<Plan> dense_plans(const Space& space, const SearchRequest& request,
                              double most_expanded = kEndless) {
  std::vector<Plan> plans;
  if (allows(request, Method::tiled) && is_candidate(Method::tiled, space.tiling(), request)) {
    plans.push_back(plan_tiled(space, request));
  }
  if (allows(request, Method::ranked) && is_candidate(Method::ranked, space.ranking(), request)) {
    plans.push_back(plan_ranked(space, request, most_expanded));
  }
  return plans;
}

std::optional<Plan> quickest_within(std::vector<Plan> plans, double bytes) {
  std::erase_if(plans, [&](const Plan& plan) { return plan.memory_bytes > bytes; });
  if (plans.empty()) return std::nullopt;
  return std::ranges::min(plans, {}, &Plan::nanoseconds);
}

struct SizeGuess {
  double states;
  /// There are at least this many.
  double least;
  /// The states that are not in the last layer, if a depth limit leaves that unexpanded.
  double expanded = states;
};

/// Searches the first few layers, and supposes that their growth goes on.
SizeGuess extrapolate_size(const Space& space, const SearchRequest& request, double most,
                           const Context& context) {
  Ball ball(space.graph(), space.seeds(), space.outward(), context.unobserved());
  const auto size = [&] { return static_cast<double>(ball.size()); };
  while (ball.radius() != request.max_depth && !ball.complete()) {
    // Moves may repeat each other, so their number says little until they have been tried.
    if (size() + ball.expected_next_layer() <= most || ball.size() == 1) {
      ball.advance();
      continue;
    }
    if (!request.max_depth) return {kEndless, size()};
    return {ball.expected_size(*request.max_depth), size(),
            ball.expected_size(*request.max_depth - 1)};
  }
  const auto last_layer = static_cast<double>(ball.complete() ? 0 : ball.layer_size(ball.radius()));
  return {size(), size(), size() - last_layer};
}

}  // namespace

double hashed_nanoseconds(const Graph& graph) {
  return costs::kHashedEdge * graph.degree() *
         (1 + static_cast<double>(graph.width() - 1) * costs::kHashedWordShare);
}

Plan plan_tiled(const Space& space, const SearchRequest& request) {
  const Offer<Tiling> offer = space.tiling();
  const double layers =
      std::min<double>(layers_of(space, offer), request.max_depth.value_or(UINT32_MAX));
  const double each_layer =
      (offer.degree + 2) *
      (offer.tiles * costs::kPulledTile + offer.size * costs::kPulledIndex * offer.slowness);
  // Several seeds may lie on both sides of an alternation.
  const bool alternates = offer.alternates && space.seeds().size() == space.graph().width();
  const Update update = request.needs_states() ? Update::keeping_the_old
                        : alternates           ? Update::always_in_place
                                               : Update::in_place_if_unread;
  return with_offer(
      {.method = Method::tiled,
       .nanoseconds = offer.tiles * (costs::kTileSetUp + offer.degree * costs::kTileLink) +
                      layers * each_layer,
       .memory_bytes = offer.size / 8 * (update == Update::always_in_place ? 1 : 2),
       .passes = alternates ? layers / 2 : layers,
       .update = update},
      offer, request);
}

std::optional<Plan> plan_dense(const Space& space, const SearchRequest& request, double bytes) {
  return quickest_within(dense_plans(space, request), bytes);
}

Plan plan_search(const Space& space, const SearchRequest& request, const Context& context) {
  if (request.method == Method::ida) {
    throw std::invalid_argument(
        "the ida method solves cases, and cannot list the states of a space");
  }
  const auto room = static_cast<double>(context.memory.left());
  if (request.method == Method::automatic && request.max_depth && !space.sizes_tiles_within(0)) {
    // A shallow search can be over sooner than its tiles can be sized.
    SearchRequest by_hashing = request;
    by_hashing.method = Method::hashed;
    Plan hashed = plan_search(space, by_hashing, context);
    const bool fits = hashed.size > 0 && Ball::bytes_for_whole(space.graph(), hashed.size) <= room;
    if (fits && !space.sizes_tiles_within(hashed.nanoseconds)) return hashed;
  }
  std::vector<Plan> plans = dense_plans(space, request);
  const std::optional<Plan> dense = quickest_within(plans, room);
  if (allows(request, Method::hashed)) {
    const std::size_t width = space.graph().width();
    const double each = hashed_nanoseconds(space.graph());
    const std::optional<double> reachable = space.reachable();
    SizeGuess guess{reachable.value_or(kEndless), reachable.value_or(1)};
    if (request.max_depth || !reachable) {
      const double most =
          std::min({kMostSampled, room * kSamplingMemoryShare / Ball::bytes_for(width, 1),
                    dense ? dense->nanoseconds * kSamplingTimeShare / each : room});
      const SizeGuess sampled = extrapolate_size(space, request, most, context);
      guess = {std::min(guess.states, sampled.states), sampled.least,
               std::min(guess.states, sampled.expanded)};
      plans = dense_plans(space, request, guess.expanded);
    }
    // A guess is no reason to refuse a search, so without a dense plan it counts for nothing.
    const double states = dense ? guess.states : guess.least;
    const bool known = guess.states == guess.least;
    plans.push_back({.nanoseconds = (guess.expanded * each + guess.states * costs::kHashedState) *
                                    hashed_slowness(guess.states),
                     .memory_bytes = known ? Ball::bytes_for_whole(space.graph(), states)
                                           : Ball::bytes_for(width, states),
                     .size = guess.states < kLargestGuess ? guess.states : 0,
                     .size_is_known = known});
  }
  return quickest_within(plans, room).value_or(std::ranges::min(plans, {}, &Plan::memory_bytes));
}

}  // namespace strata::detail
