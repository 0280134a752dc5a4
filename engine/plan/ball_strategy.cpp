#include "engine/plan/ball_strategy.hpp"

#include <algorithm>

#include "engine/core/costs.hpp"
#include "engine/methods/plan.hpp"
#include "engine/plan/policy.hpp"
#include "engine/search/lookup.hpp"

namespace strata::detail {

double expansion_cost(const Graph& graph) {
  return costs::kHashedOverhead * hashed_nanoseconds(graph);
}

double BallStrategy::next_size() const {
  return static_cast<double>(map_->ball().size()) + map_->ball().expected_next_layer();
}

double BallStrategy::room(const MemoryBudget& memory) const {
  return static_cast<double>(memory.left() + (map_ ? map_->ball().bytes() : 0));
}

bool BallStrategy::sifting_repays(const Batch& batch) const {
  return !can_grow() || next_size() > batch.expected_open() ||
         map_->ball().size() > batch.open().size();
}

/// The states that it will have once it decides every case, at a guess.
double BallStrategy::final_size(const Batch& batch) const {
  // Finding out how many states there are takes longer than a small search.
  const bool asks = 2 * spent_ >= costs::kCheapestTable;
  const double all = asks ? batch.space.reachable().value_or(kEndless) : kEndless;
  const std::optional<std::uint32_t> limit = batch.question.max_depth;
  return limit ? std::min(all, map_->ball().expected_size(*limit)) : all;
}

bool BallStrategy::is_worth_growing_for_later(const Batch& batch) const {
  return next_size() <= std::min(policy::kLargestSpeculativeBall,
                                 batch.to_come / policy::kCasesPerStateToGrow) ||
         final_size(batch) <= batch.to_come / policy::kCasesPerStateToFinish;
}

Quote BallStrategy::quote(const Batch& batch, double /*rent*/) {
  Quote quote{.spent = spent_};
  cost_to_finish_ = kEndless;
  if (batch.first_is_stuck()) return quote;
  if (!map_ && !batch.open().empty()) quote.step = 0;
  if (!can_grow() || (batch.open().empty() && !is_worth_growing_for_later(batch))) return quote;

  const double each = expansion_cost(batch.space.graph());
  const auto size = static_cast<double>(map_->ball().size());
  quote.step = each * size;
  if (const double states = final_size(batch); fits(states)) {
    // Within a depth limit, half of a ball or more is its last layer, which is never expanded.
    quote.finish = cost_to_finish_ = each * (states - size) / (batch.question.max_depth ? 2 : 1);
  }
  return quote;
}

void BallStrategy::start(Batch& batch) {
  width_ = batch.space.graph().width();
  most_bytes_ = static_cast<double>(batch.context.memory.left()) * policy::kBallMemoryShare;
  is_stuck_ = batch.space.seeds().empty();
  try {
    map_ = std::make_unique<BallMap>(batch.space, batch.context);
    map_->ball().limit_to(static_cast<std::uint64_t>(most_bytes_));
  } catch (const OutOfMemory&) {
    for (OpenCase& each : batch.open()) each.is_stuck = true;
  }
}

void BallStrategy::run(Batch& batch, double /*budget*/) {
  if (!map_) return start(batch);
  Ball& ball = map_->ball();
  spent_ +=
      expansion_cost(batch.space.graph()) * static_cast<double>(ball.layer_size(ball.radius()));
  ball.stop_on(batch.context.stop);
  try {
    run_level(ball, ball.radius() + 1, batch.context);
  } catch (const OutOfMemory&) {
    is_stuck_ = true;
  }
}

std::unique_ptr<DepthMap> BallStrategy::take_if_final(const Batch& batch) {
  if (!map_ || !is_final(map_->extent(), batch.question)) return nullptr;
  map_->build_filter(batch.context.memory);
  return std::move(map_);
}

}  // namespace strata::detail
