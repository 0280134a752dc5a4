#include "engine/plan/scout_strategy.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "engine/plan/policy.hpp"

namespace strata::detail {
namespace {

/// A quick path can be many times longer than a shortest one, so its length must not outweigh what
/// else is known of the case's depth.
std::uint32_t deepest_likely(const Batch& batch, const OpenCase& open, std::uint32_t limit_step) {
  std::uint32_t depth = open.limit(batch.question);
  if (const std::uint32_t* scramble = batch.question.shallowest_case)
    depth = std::min(depth, *scramble);
  // Few states lie much beyond the depth at which the search tree outnumbers them.
  const double outnumbered = policy::kDepthBeyondCounting * limit_step *
                             std::log(batch.space.reachable().value_or(kEndless)) /
                             std::log(open.deepening.trend);
  return outnumbered > open.ruled_out && outnumbered < depth
             ? static_cast<std::uint32_t>(outnumbered)
             : depth;
}

}  // namespace

Quote ScoutStrategy::quote(const Batch& batch, double /*rent*/) {
  // Whoever sets a time limit means to wait until then.
  const bool is_wanted =
      !batch.question.time_limit && ida_.has_heuristic() && (!finder_ || *finder_ != nullptr) &&
      batch.space.reachable().value_or(kEndless) >= policy::kLeastHopelessSpace &&
      !std::ranges::all_of(batch.open(), &OpenCase::is_scouted);
  return {.step = is_wanted ? policy::kScoutEffort * policy::kEffortNanoseconds : kEndless,
          .spent = spent_};
}

bool ScoutStrategy::is_hopeless(const Batch& batch, OpenCase& open) const {
  const std::uint32_t limit = deepest_likely(batch, open, ida_.limit_step());
  const auto is_beyond_reach = [&](std::uint32_t depth) {
    if (ida_.share_of_patience(open, depth) < policy::kHopelessMargin) return false;
    if (ball_.map() == nullptr || ball_.map()->ball().size() == 0) return true;
    const Ball& ball = ball_.map()->ball();
    const double bytes = Ball::bytes_for(batch.space.graph().width(),
                                         ball.expected_size(std::max(depth / 2, ball.radius())));
    return bytes > policy::kHopelessMargin * static_cast<double>(batch.context.memory.limit());
  };
  if (limit != kNoLimit && !is_beyond_reach(limit)) return false;
  const PathRequest request{policy::kScoutEffort * policy::kEffortNanoseconds, open.ruled_out + 1};
  const std::optional<Path> path = (*finder_)->find(open.state, request, batch.context);
  if (!path) return false;
  const double gap = static_cast<double>(path->size() - open.ruled_out);
  return is_beyond_reach(
      std::min(limit, open.ruled_out + static_cast<std::uint32_t>(policy::kDepthGuess * gap)));
}

void ScoutStrategy::run(Batch& batch, double /*budget*/) {
  std::vector<OpenCase*> cases;
  for (OpenCase& each : batch.open()) {
    if (!each.is_scouted && cases.size() < running_at_once(SIZE_MAX)) cases.push_back(&each);
  }
  for (OpenCase* each : cases) each->is_scouted = true;
  ida_.probe(batch, cases, policy::kScoutEffort * policy::kEffortNanoseconds);
  std::erase_if(cases, [](const OpenCase* each) { return each->answer != nullptr; });
  if (cases.empty()) return;
  try {
    if (!finder_) finder_ = batch.space.path_finder(batch.context);
    if (*finder_ == nullptr) return;
    for_each_in_turn(cases.size(), [&](std::size_t i, std::size_t /*worker*/) {
      if (is_hopeless(batch, *cases[i])) cases[i]->decide(cases[i]->undecided(Status::too_hard));
    });
  } catch (const OutOfMemory&) {
    finder_ = nullptr;
  }
  for (const OpenCase* each : cases) {
    if (each->answer) {
      ida_.forget(*each);
    } else {
      spent_ += policy::kScoutEffort * policy::kEffortNanoseconds;
    }
  }
}

}  // namespace strata::detail
