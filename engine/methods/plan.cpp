#include "engine/methods/plan.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <vector>

#include "engine/methods/hashed/ball.hpp"
#include "engine/methods/ranked/ranked_search.hpp"

namespace strata::detail {
namespace {

// Nanoseconds on one core. They need only be right to within a factor of a few.
constexpr double kHashedEdge = 25;
constexpr double kRankedEdge = 10;
constexpr double kRankedIndex = 0.3;
constexpr double kTiledIndexAndMove = 0.11;
constexpr double kDenseSetUp = 100'000;
constexpr double kTableByte = 2;

constexpr double kMostScouted = 200'000;
constexpr double kLargestGuess = 1e300;
constexpr double kUnbounded = std::numeric_limits<double>::infinity();

template <class Built>
bool is_candidate(Method method, const Offer<Built>& offer, const Demand& demand) {
  if (demand.method == method && !offer.build) {
    throw std::invalid_argument("the " + std::string(name_of(method)) +
                                " method does not fit this puzzle: " + offer.refusal);
  }
  return static_cast<bool>(offer.build);
}

bool allows(const Demand& demand, Method method) {
  return demand.method == method || demand.method == Method::automatic;
}

std::vector<Plan> dense_plans(const Space& space, const Demand& demand) {
  std::vector<Plan> plans;
  const double degree = space.graph().degree();
  const auto add = [&](Plan plan, const auto& offer) {
    plan.nanoseconds += kDenseSetUp + kTableByte * offer.table_bytes;
    plan.memory_bytes += offer.table_bytes + offer.size * demand.extra_bits / 8;
    plan.size = offer.size;
    plan.layout = offer.layout;
    plans.push_back(std::move(plan));
  };
  if (allows(demand, Method::tiled)) {
    if (const auto offer = space.tiling(); is_candidate(Method::tiled, offer, demand)) {
      const Update update = demand.visits_layers ? Update::keeping_the_old
                            : offer.alternates   ? Update::always_in_place
                                                 : Update::in_place_if_unread;
      add({.method = Method::tiled,
           .nanoseconds = offer.size * degree * kTiledIndexAndMove,
           .memory_bytes = offer.size / 8 * (update == Update::always_in_place ? 1 : 2),
           .update = update},
          offer);
    }
  }
  if (allows(demand, Method::ranked)) {
    if (const auto offer = space.ranking(); is_candidate(Method::ranked, offer, demand)) {
      const double states = space.reachable().value_or(offer.size);
      add({.method = Method::ranked,
           .nanoseconds = states * degree * kRankedEdge + offer.size * kRankedIndex,
           .memory_bytes = RankedSearch::bytes_for(offer.size)},
          offer);
    }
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
};

/// Searches the first few layers, and supposes that their growth goes on.
SizeGuess scout(const Space& space, const Demand& demand, double most, const Context& context) {
  Ball ball(space.graph(), space.root(), space.outward(), context.unobserved());
  const auto size = [&] { return static_cast<double>(ball.size()); };
  while (ball.radius() != demand.max_depth && !ball.complete()) {
    if (size() + ball.expected_next_layer() <= most) {
      ball.advance();
      continue;
    }
    if (!demand.max_depth) return {kUnbounded, size()};
    return {ball.expected_size(*demand.max_depth), size()};
  }
  return {size(), size()};
}

}  // namespace

double hashed_nanoseconds(const Graph& graph) {
  return kHashedEdge * graph.degree() * (1 + static_cast<double>(graph.width() - 1) / 3);
}

std::optional<Plan> plan_dense(const Space& space, const Demand& demand, double bytes) {
  return quickest_within(dense_plans(space, demand), bytes);
}

Plan plan_search(const Space& space, const Demand& demand, const Context& context) {
  const auto room = static_cast<double>(context.memory.left());
  std::vector<Plan> plans = dense_plans(space, demand);
  const std::optional<Plan> dense = quickest_within(plans, room);
  if (allows(demand, Method::hashed)) {
    const std::size_t width = space.graph().width();
    const double each = hashed_nanoseconds(space.graph());
    const std::optional<double> reachable = space.reachable();
    SizeGuess guess{reachable.value_or(kUnbounded), reachable.value_or(1)};
    if (demand.max_depth || !reachable) {
      constexpr double kScoutingShare = 20;
      const double most = std::min({kMostScouted, room / 8 / Ball::bytes_for(width, 1),
                                    dense ? dense->nanoseconds / kScoutingShare / each : room});
      const SizeGuess scouted = scout(space, demand, most, context);
      guess = {std::min(guess.states, scouted.states), scouted.least};
    }
    // A guess is no reason to refuse a search, so without a dense plan it counts for nothing.
    const double states = dense ? guess.states : guess.least;
    const bool known = guess.states == guess.least;
    plans.push_back({.nanoseconds = guess.states * each,
                     .memory_bytes = known ? Ball::bytes_for_whole(space.graph(), states)
                                           : Ball::bytes_for(width, states),
                     .size = guess.states < kLargestGuess ? guess.states : 0,
                     .size_is_known = known});
  }
  return quickest_within(plans, room).value_or(std::ranges::min(plans, {}, &Plan::memory_bytes));
}

}  // namespace strata::detail
