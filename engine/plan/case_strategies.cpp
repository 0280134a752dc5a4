#include "engine/plan/case_strategies.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "engine/core/costs.hpp"
#include "engine/methods/plan.hpp"
#include "engine/plan/policy.hpp"

namespace strata::detail {

namespace {

/// Where the goal is only a test, cases that have a thread each keep their balls between rounds,
/// since those are all in memory at once in any case.
bool goes_on_from_own_balls(const Batch& batch) {
  const std::size_t cases = batch.open().size();
  return batch.space.seeds().empty() && running_at_once(cases) == cases;
}

/// With no shared ball to report its layers, those of a lone case show the progress.
Context meeting_context(const Batch& batch, std::size_t cases) {
  return cases == 1 && batch.space.seeds().empty() ? batch.context : batch.context.unobserved();
}

}  // namespace

Quote ForwardStrategy::quote(const Batch& batch, double /*rent*/) {
  const std::size_t cases = batch.open().size();
  if (!batch.space.seeds().empty() || ball_.map() == nullptr || batch.question.needs_dag() ||
      cases == 0 || batch.first_is_stuck()) {
    return {.spent = spent_};
  }
  const bool has_busy_threads = running_at_once(cases + 1) <= cases ||
                                (workspace_ != nullptr && workspace_->has_busy_threads);
  const std::size_t most =
      has_busy_threads ? policy::kMostForwardStates : policy::kMostForwardStatesWithIdleThreads;
  const bool has_rival = batch.question.method != Method::hashed && batch.space.has_heuristics();
  const auto grown = static_cast<std::size_t>(policy::kAllowanceGrowth) * last_states_;
  next_states_ = has_rival ? std::clamp(grown, policy::kFirstForwardStates, most) : most;
  is_last_round_ = next_states_ == most;
  if (next_states_ <= last_states_) return {.spent = spent_};
  // A search that is allowed everything at once mostly ends long before that.
  const auto expected = static_cast<double>(has_rival ? next_states_ * cases : 0);
  return {.step = expansion_cost(batch.space.graph()) * expected / batch.space.graph().degree(),
          .spent = spent_};
}

void ForwardStrategy::run(Batch& batch, double /*budget*/) {
  const std::span<OpenCase> cases = batch.open();
  const Context quiet = batch.context.unobserved();
  const bool hands_over = is_last_round_ && goes_on_from_own_balls(batch);
  std::atomic<std::uint64_t> found = 0;
  for_each_chunk(batch.context, {"search", cases.size()}, [&](std::size_t begin, std::size_t end) {
    ForwardSearch own;
    ForwardSearch& search = workspace_ != nullptr && begin == 0 ? workspace_->forward : own;
    for (OpenCase& each : cases.subspan(begin, end - begin)) {
      each.decide(search_on_the_clock(each, batch.question, quiet, [&](const Context& context) {
        auto answer = search.run(batch.space, batch.question, each, next_states_, context);
        if (!answer && hands_over) {
          each.own_ball = search.as_ball(batch.space.graph(), meeting_context(batch, cases.size()));
        }
        return answer;
      }));
      found += search.size();
      if (!each.answer) search = {};  // the next search of this case needs the memory
    }
  });
  spent_ += expansion_cost(batch.space.graph()) * static_cast<double>(found) /
            batch.space.graph().degree();
  last_states_ = next_states_;
}

void MeetingStrategy::begin_batch() {
  searched_at_ = std::nullopt;
  last_allowance_ = 0;
}

/// Where layers grow fast, a lone case first goes as deep as the ball just has. That tries one more
/// length, and costs far less than the next step, which may lose its turn to a dear set-up.
bool MeetingStrategy::catches_up(const Batch& batch) const {
  const Ball& ball = ball_.map()->ball();
  const std::uint32_t radius = ball.radius();
  return ball_.can_grow() && batch.expected_open() <= 1 && radius > 0 && searched_at_ != radius &&
         static_cast<double>(ball.layer_size(radius)) >=
             policy::kGrowthToProbe * static_cast<double>(ball.layer_size(radius - 1));
}

/// The states that each case's search may have next.
double MeetingStrategy::allowance(const Batch& batch) const {
  if (catches_up(batch))
    return policy::kLeastAllowanceGrowth * static_cast<double>(ball_.map()->ball().size());
  if (ball_.can_grow()) return ball_.next_size() / std::max(1.0, batch.expected_open());
  return policy::kAllowanceGrowth *
         std::max(last_allowance_, policy::kFirstAllowance * batch.space.graph().degree());
}

bool MeetingStrategy::would_get_further(const Batch& batch) const {
  const double states = allowance(batch);
  if (states <= batch.space.graph().degree() + 1) return false;
  return states >= policy::kLeastAllowanceGrowth * last_allowance_ ||
         (batch.open().size() <= policy::kMostCasesKeepingBalls &&
          searched_at_ != ball_.map()->ball().radius());
}

/// What it would cost to take the open cases to their known depth, if their searches fit.
double MeetingStrategy::cost_to_finish(const Batch& batch) const {
  const Ball& ball = ball_.map()->ball();
  if (ball.size() == 0) return kEndless;  // the seeds are only a test
  const double cases = batch.expected_open();
  const double within = std::min(ball.expected_size(std::max(depth_, ball.radius())),
                                 batch.space.reachable().value_or(kEndless));
  // The shared ball is as large as all the cases' own together, or else reaches them all.
  const double shared = std::min(within, std::sqrt(cases * within));
  if (Ball::bytes_for(batch.space.graph().width(), shared / cases) >
      ball_.room(batch.context.memory))
    return kEndless;
  // Last layers are made but never expanded.
  return expansion_cost(batch.space.graph()) * 2 * shared / ball.expected_next_layer() *
         static_cast<double>(ball.layer_size(ball.radius()));
}

/// A random case meets the ball when their sizes multiply to the size of the space, times their
/// overlap. That is about 1 in a tree, and large on a board, where many paths lead to each state.
double MeetingStrategy::cost_if_random(const Batch& batch, double states) const {
  const Ball& ball = ball_.map()->ball();
  const auto size_at = [&](std::uint32_t radius) {
    return static_cast<double>(ball.size_within(radius));
  };
  const std::uint32_t half = ball.radius() / 2;
  const double overlap =
      size_at(half) * size_at(ball.radius() - half) / std::max(1.0, size_at(ball.radius()));
  // Balls that grow fast are mostly their last layers, which are never expanded.
  const double growth = ball.expected_next_layer() /
                        std::max(1.0, static_cast<double>(ball.layer_size(ball.radius())));
  return expansion_cost(batch.space.graph()) * 2 *
         std::sqrt(batch.expected_open() * states * overlap) / std::max(1.0, growth / 2);
}

Quote MeetingStrategy::quote(const Batch& batch, double /*rent*/) {
  Quote quote{.spent = spent_};
  if (ball_.map() == nullptr) begin_batch();
  if (ball_.map() == nullptr || batch.open().empty() || batch.first_is_stuck()) return quote;
  if (depth_ > 0) quote.finish = cost_to_finish(batch);
  const Graph& graph = batch.space.graph();
  if (!ball_.can_grow()) {
    quote.step =
        expansion_cost(graph) * (batch.expected_open() * allowance(batch) / graph.degree());
  } else if (would_get_further(batch)) {
    const Ball& ball = ball_.map()->ball();
    const std::size_t expanded = ball.size_within(ball.radius() - (catches_up(batch) ? 1 : 0));
    quote.step = expansion_cost(graph) * static_cast<double>(expanded);
  }
  return quote;
}

void MeetingStrategy::search(Batch& batch, std::span<OpenCase> cases, const MeetingLimits& limits) {
  const Context context = meeting_context(batch, cases.size());
  std::atomic<std::uint64_t> all_expanded = 0;
  for_each_chunk(batch.context, {"meet", cases.size()}, [&](std::size_t begin, std::size_t end) {
    std::uint64_t expanded = 0;
    for (OpenCase& each : cases.subspan(begin, end - begin)) {
      each.decide(search_on_the_clock(each, batch.question, context, [&](const Context& timed) {
        return meet(batch.space, *ball_.map(), batch.question, each, limits, expanded, timed);
      }));
      if (!limits.is_kept) each.own_ball.reset();
    }
    all_expanded += expanded;
  });
  spent_ += expansion_cost(batch.space.graph()) * static_cast<double>(all_expanded);
}

void MeetingStrategy::run(Batch& batch, double /*budget*/) {
  const std::span<OpenCase> cases = batch.open();
  MemoryBudget& memory = batch.context.memory;
  const double states = allowance(batch);
  const std::size_t at_once = running_at_once(cases.size());
  // A ball that regrows holds its states twice for a moment.
  const bool all_fit =
      Ball::bytes_for(batch.space.graph().width(), 2 * states * static_cast<double>(at_once)) <
      static_cast<double>(memory.left());
  if (!ball_.can_grow() && !all_fit) {
    for (OpenCase& each : cases.subspan(1)) each.own_ball.reset();
    search(batch, cases.first(1), {});
    cases.front().is_stuck = true;
    return;
  }

  const bool is_kept = cases.size() == 1 || goes_on_from_own_balls(batch) ||
                       (cases.size() <= policy::kMostCasesKeepingBalls && ball_.can_grow());
  if (!is_kept) {
    batch.free_own_balls();
    ball_.map()->build_filter(memory);
  }
  const std::uint64_t bytes = is_kept && ball_.can_grow() ? ball_.most_bytes() / cases.size()
                              : cases.size() == 1         ? UINT64_MAX
                                                          : memory.left() / at_once;
  search(batch, cases, {states, bytes, is_kept, policy::kGrowthToProbe});
  last_allowance_ = states;
  searched_at_ = ball_.map()->ball().radius();
}

Quote TiledMeetingStrategy::quote(const Batch& batch, double rent) {
  if (workspace_ == nullptr || batch.question.method != Method::automatic ||
      batch.question.needs_dag() || batch.open().empty() ||
      batch.expected_open() > policy::kMostCasesMeetingOnTiles || rent < costs::kQuotingTiles) {
    return {};
  }
  if (!cost_) {
    const bool has_tiles = batch.space.tiling_class() != 0 && batch.space.tiling().build;
    cost_ = has_tiles ? plan_tiled(batch.space, {}).nanoseconds : kEndless;
  }
  return *cost_ <= policy::kLargestTiledMeeting ? Quote{*cost_, *cost_} : Quote{};
}

void TiledMeetingStrategy::run(Batch& batch, double /*budget*/) {
  for (OpenCase& each : batch.open()) {
    each.decide(search_on_the_clock(
        each, batch.question, batch.context.unobserved(), [&](const Context& context) {
          if (batch.space.excludes(each.state)) return CaseAnswer{batch.question.no_path()};
          return workspace_->tiled_meeting.run(batch.space, batch.question, each, context);
        }));
    if (each.answer) continue;
    workspace_->tiled_meeting.release();
    cost_ = kEndless;  // it has run out of memory
    return;
  }
}

Quote ProofStrategy::quote(const Batch& batch, double /*rent*/) {
  if (is_done_ || batch.open().empty()) return {};
  return {.step = std::max(costs::kFirstProof,
                           costs::kProof * static_cast<double>(batch.open().size()))};
}

void ProofStrategy::run(Batch& batch, double /*budget*/) {
  constexpr std::size_t kProofsPerTask = 64;
  for_each_index(batch.context, {"prove", batch.open().size(), kProofsPerTask}, [&](std::size_t i) {
    OpenCase& open = batch.open()[i];
    if (batch.space.excludes(open.state)) open.decide(CaseAnswer{batch.question.no_path()});
  });
  is_done_ = true;
}

}  // namespace strata::detail
