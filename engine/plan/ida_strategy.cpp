#include "engine/plan/ida_strategy.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>
#include <utility>

#include "engine/core/costs.hpp"
#include "engine/plan/policy.hpp"
#include "engine/search/ida_limit.hpp"
#include "engine/search/ida_paths.hpp"

namespace strata::detail {
namespace {

/// The nodes that a waiting case is expected to cost on its rung, from start to finish.
double expected_nodes(const Deepening& progress) {
  return policy::kWaitingCaseMultiple * (progress.spent_nodes + progress.next_nodes);
}

/// The next limit would take so much of the case's time that it should have stronger tables first.
bool outruns_time_limit(const Deepening& progress, const HeuristicLadder& ladder,
                        const Question& question) {
  return (progress.spent_nodes + progress.next_nodes) * ladder.node_nanoseconds() >
         question.seconds_each() * 1e9 * policy::kTimeShareBeforeClimbing;
}

/// The work after which the ladder should be asked again: to climb, or to list its other rungs.
double work_before_climbing(const HeuristicLadder& ladder, const HeuristicLadder::Climb& climb) {
  return std::min(climb.break_even,
                  ladder.is_all_listed() ? kEndless : policy::kWorkBeforeListingAllRungs);
}

/// Ends a search whose tables must be loaded again.
struct Recalled {};

/// Takes each case of a round to ever higher limits, for as long as it is allowed.
struct DeepeningRound {
  /// Empty if the case waits for another round.
  std::optional<CaseAnswer> deepen(OpenCase& open, const Context& context) const {
    const Question& question = batch.question;
    Deepening& progress = open.deepening;
    NodeList start(heuristic.node_bytes());
    start.reserve(1);
    const std::uint32_t bound = heuristic.start(open.state, start.node(0));
    if (bound == kOutside) return CaseAnswer{question.no_path()};
    open.measures.bound = bound;
    if (progress.rung != ladder.rung()) {
      progress = {.rung = ladder.rung(), .limit = bound, .spent_nodes = policy::kOverheadNodes};
    }
    SearchBounds bounds{.on_work = [&] { on_work(progress.limit); },
                        .has_idle_threads = has_idle_threads};
    const auto solved = [&](Path path) {
      bounds.most_nodes = policy::kPatienceForAllPaths * patience - progress.spent_nodes;
      return trace_by_ida(batch.space, heuristic, question, open.state, std::move(path), bounds,
                          context);
    };
    if (bound == 0) return solved({});

    while (progress.limit <= open.limit(question)) {
      open.ruled_out = std::max(open.ruled_out, progress.limit - 1);
      const double nodes = progress.spent_nodes + progress.next_nodes;
      if (is_last_rung && nodes > patience) return open.undecided(Status::too_hard);
      if (nodes > most_nodes || (!is_last_rung && outruns_time_limit(progress, ladder, question)))
        return std::nullopt;

      bounds.limit = progress.limit;
      bounds.expected_nodes = progress.next_nodes;
      bounds.most_nodes =
          std::min(policy::kAllowanceOverrun * most_nodes, policy::kPatienceOverrun * patience) -
          progress.spent_nodes;
      Iteration done = search_limit(heuristic, degree, start, bounds, context);
      progress.spent_nodes += done.nodes + policy::kOverheadNodes;
      if (done.end == Iteration::End::found) return solved(std::move(done.path));
      predict_next_limit(done, degree, heuristic.limit_step(), progress);
    }
    return CaseAnswer{question.no_path()};
  }

  std::optional<CaseAnswer> run(OpenCase& open) const {
    if (open.deepening.rung == 0 && batch.space.excludes(open.state))
      return CaseAnswer{batch.question.no_path()};
    return search_on_the_clock(open, batch.question, batch.context,
                               [&](const Context& context) -> std::optional<CaseAnswer> {
                                 try {
                                   return deepen(open, context);
                                 } catch (const OutOfMemory&) {
                                   return open.undecided(Status::out_of_memory);
                                 } catch (const Recalled&) {
                                   return std::nullopt;
                                 }
                               });
  }

  const Batch& batch;
  const HeuristicLadder& ladder;
  /// A case waits if its next limit would take it past this many nodes on the present rung.
  double most_nodes = 0;
  /// No stronger heuristic is worth waiting for.
  bool is_last_rung = false;
  bool has_idle_threads = false;
  /// Called by any thread every few thousand nodes.
  std::function<void(std::uint32_t limit)> on_work;

  const Heuristic& heuristic = *ladder.heuristic();
  double degree = batch.space.graph().degree();
  /// In nodes.
  double patience =
      batch.question.time_limit ? kEndless : patience_in_nodes(ladder.node_nanoseconds());
};

}  // namespace

void predict_next_limit(const Iteration& done, double degree, std::uint32_t limit_step,
                        Deepening& progress) {
  const bool is_first = progress.last_nodes == 0;
  if (is_first) progress.growth = progress.trend = std::pow(degree, limit_step);
  if (done.end == Iteration::End::cut_short) {
    progress.next_nodes = policy::kAllowanceOverrun * done.nodes;
    return;
  }
  if (!is_first) {
    // A handful of nodes says little about growth.
    const double growth = std::max(1.0, (done.nodes + policy::kOverheadNodes) /
                                            (progress.last_nodes + policy::kOverheadNodes));
    if (growth > 1) progress.trend = std::sqrt(progress.growth * growth);
    progress.growth = growth;
  }
  progress.next_nodes = done.nodes * progress.growth;
  progress.last_nodes = done.nodes;
  progress.limit += limit_step;
}

double predicted_nodes(const Deepening& progress, std::uint32_t length, std::uint32_t limit_step) {
  const std::uint32_t further = (std::max(length, progress.limit) - progress.limit) / limit_step;
  return progress.next_nodes * std::pow(progress.trend, further);
}

double patience_in_nodes(double node_nanoseconds) {
  return policy::kPatienceNanoseconds * static_cast<double>(running_at_once(SIZE_MAX)) /
         node_nanoseconds;
}

bool IdaStrategy::release() {
  const bool had_one = has_heuristic();
  ladder_.reset();
  return had_one;
}

double IdaStrategy::share_of_patience(const OpenCase& open, std::uint32_t depth) const {
  const double nodes = predicted_nodes(open.deepening, depth, ladder_->heuristic()->limit_step());
  return nodes / std::min(ladder_->growth_to_top(), policy::kMostGainFromTables) /
         patience_in_nodes(ladder_->node_nanoseconds());
}

void IdaStrategy::forget(const OpenCase& open) {
  if (open.deepening.rung != ladder_->rung()) return;
  sample_.expected -= expected_nodes(open.deepening);
  sample_.spent -= open.deepening.spent_nodes;
}

bool IdaStrategy::is_worth_a_quote(const Batch& batch, double rent) const {
  const Method method = batch.question.method;
  if (batch.open().empty() || (method != Method::automatic && method != Method::ida)) return false;
  if (method == Method::ida || rent == kEndless) return true;
  const double least_cost =
      costs::kSmallestPatterns + costs::kQuickestIdaCase * batch.expected_open();
  return rent >= costs::kListingHeuristics && ball_.cost_to_finish() >= least_cost &&
         (ladder_ || rent >= batch.space.listing_nanoseconds());
}

/// What all the cases would still cost on this rung, to judge by those that it has seen.
double IdaStrategy::remaining_nodes(const Batch& batch) {
  double nodes = 0;
  untried_here_ = 0;
  for (const OpenCase& each : batch.open()) {
    if (each.deepening.rung != ladder_->rung()) {
      ++untried_here_;
    } else if (break_even_ < kEndless &&
               outruns_time_limit(each.deepening, *ladder_, batch.question)) {
      nodes = kEndless;
    } else {
      nodes += expected_nodes(each.deepening);
    }
  }
  untried_ =
      static_cast<double>(untried_here_) + (batch.weight - 1) * static_cast<double>(most_open_);
  if (sample_.cases > 0) nodes += untried_ * sample_.expected / sample_.cases;
  // Cases that come one at a time show their number only by what they have cost.
  return std::max(nodes, sample_.spent / policy::kWaitingCaseMultiple);
}

Quote IdaStrategy::quote(const Batch& batch, double rent) {
  if (ladder_ && ladder_->is_recalled()) ladder_->drop();
  if (!is_worth_a_quote(batch, rent)) return {.spent = spent_};
  if (!ladder_) {
    const TableCache cache = TableCache(batch.question.cache, batch.question.on_warning).mapping();
    const double room = ball_.room(batch.context.memory);
    ladder_.emplace(batch.space.heuristics(cache, room), cache, room);
  }
  double remaining = kEndless;
  if (has_heuristic()) {
    // What a case with a time limit would do on this rung depends on whether there is a higher one.
    break_even_ =
        work_before_climbing(*ladder_, ladder_->best_climb(0, batch.most_table_nanoseconds()));
    remaining = remaining_nodes(batch) * ladder_->node_nanoseconds();
    if (remaining >= policy::kWorkBeforeListingAllRungs) ladder_->list_all(batch.context.stop);
  }
  const HeuristicLadder::Climb best =
      ladder_->best_climb(remaining, batch.most_table_nanoseconds());
  break_even_ = work_before_climbing(*ladder_, best);
  next_rung_ = remaining >= best.break_even ? best.offer : nullptr;
  return {next_rung_ != nullptr ? next_rung_->build_nanoseconds : remaining, remaining, spent_};
}

void IdaStrategy::run(Batch& batch, double budget) {
  next_rung_ != nullptr ? climb(batch) : deepen(batch, budget);
}

void IdaStrategy::climb(Batch& batch) {
  const HeuristicOffer& offer = *next_rung_;
  std::unique_ptr<Heuristic> weaker = ladder_->drop();
  const auto make_room = [&] {
    weaker.reset();
    batch.free_own_balls();
  };
  const auto build = [&] { ladder_->climb(offer, batch.context); };
  const bool has_room = batch.context.memory.has_ample_room(offer.bytes);
  if (!has_room) make_room();
  if (ball_.map() != nullptr && offer.bytes > static_cast<double>(batch.context.memory.left())) {
    batch.reopen();
    ball_.release();
  }
  spent_ += offer.build_nanoseconds;
  sample_ = {};
  depth_ = std::max(depth_, 1U);
  batch.report({.table_bytes = static_cast<std::uint64_t>(offer.bytes)});
  const TaskSpan span(batch.context.observer, "build table");
  run_jobs({make_room, build}, has_room);
}

/// The first open cases that the heuristic has not seen, or else all of them.
std::vector<OpenCase*> IdaStrategy::next_cases(Batch& batch) const {
  const auto most = static_cast<std::size_t>(std::max(policy::kSampleCases, sample_.cases));
  std::vector<OpenCase*> cases;
  for (OpenCase& each : batch.open()) {
    if (untried_here_ == 0 || (each.deepening.rung != ladder_->rung() && cases.size() < most))
      cases.push_back(&each);
  }
  return cases;
}

void IdaStrategy::deepen(Batch& batch, double budget) {
  most_open_ = std::max(most_open_, batch.open().size());
  const double share = untried_here_ == 0 ? 1
                                          : std::clamp(policy::kLargestSampleShare,
                                                       policy::kLeastSampleMultiple / untried_,
                                                       policy::kMostSampleMultiple / untried_);
  probe(batch, next_cases(batch), share * std::min(break_even_, budget));
}

void IdaStrategy::probe(Batch& batch, std::span<OpenCase* const> cases, double nanoseconds_each) {
  const HeuristicLadder& ladder = *ladder_;
  std::mutex mutex;  // guards the cases' answers, and all that is in this strategy
  std::atomic<double> next_showing = seconds_now() + policy::kSecondsBetweenShowings;
  std::atomic<bool> is_recalled = false;
  const auto on_work = [&](std::uint32_t limit) {
    if (is_recalled) throw Recalled();
    double due = next_showing;
    const double now = seconds_now();
    if (now < due ||
        !next_showing.compare_exchange_strong(due, now + policy::kSecondsBetweenShowings))
      return;
    if (ladder.is_recalled()) {
      is_recalled = true;
      throw Recalled();
    }
    const std::lock_guard lock(mutex);
    batch.show_progress();
    batch.report({.limit = limit});
  };
  const DeepeningRound round{batch,
                             ladder,
                             nanoseconds_each / ladder.node_nanoseconds(),
                             break_even_ == kEndless,
                             cases.size() < threads_to_split_for(),
                             on_work};
  const auto progress_on_rung = [&](const OpenCase& open) {
    return open.deepening.rung == ladder.rung() ? open.deepening : Deepening{};
  };

  std::uint64_t depths = 0;
  for_each_in_turn(cases.size(), [&](std::size_t i, std::size_t /*worker*/) {
    if (is_recalled) return;
    const TaskSpan span(batch.context.observer, "deepen");
    OpenCase& open = *cases[i];
    const Deepening before = progress_on_rung(open);
    std::optional<CaseAnswer> answer = round.run(open);
    const Deepening after = progress_on_rung(open);

    const std::lock_guard lock(mutex);
    sample_.cases += before.rung == 0 ? 1 : 0;
    sample_.spent += after.spent_nodes - before.spent_nodes;
    sample_.expected +=
        (answer ? after.spent_nodes : expected_nodes(after)) - expected_nodes(before);
    spent_ += (after.spent_nodes - before.spent_nodes) * ladder.node_nanoseconds();
    depths += open.ruled_out + 1;
    cases_done_ += answer ? 1 : 0;
    open.decide(std::move(answer));
  });
  depth_ = static_cast<std::uint32_t>(divide_up(depths, cases.size()));
  if (2 * cases_done_ >= batch.size()) batch.method = Method::ida;
}

}  // namespace strata::detail
