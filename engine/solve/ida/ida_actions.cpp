#include <algorithm>
#include <atomic>
#include <mutex>

#include <tbb/parallel_for.h>

#include "engine/solve/actions.hpp"
#include "engine/solve/ida/deepening.hpp"

namespace strata::detail {
namespace {

/// The first open cases that the heuristic has not seen, or else all of them. A few come first, as
/// a sample of the rest.
std::vector<OpenCase*> next_to_deepen(const HeuristicLadder& ladder, PendingCases& pending) {
  constexpr double kSample = 4;
  const auto most = static_cast<std::size_t>(std::max(kSample, ladder.record.cases));
  std::vector<OpenCase*> cases;
  for (OpenCase& each : pending.open()) {
    if (each.deepening.rung != ladder.rung() && cases.size() < most) cases.push_back(&each);
  }
  if (!cases.empty()) return cases;
  for (OpenCase& each : pending.open()) cases.push_back(&each);
  return cases;
}

void report(const SharedSearch& shared, DeepReport news) {
  news.cases_done = shared.ida_cases_done;
  if (shared.context.observer != nullptr) shared.context.observer->on_deep_search(news);
}

/// Runs `work(0)`, `work(1)`, ... on all threads, begun in that order. It is not isolated, so that
/// a thread with nothing left to begin can join the loops within the others' work.
void in_turn(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  tbb::task_group_context own_fate(tbb::task_group_context::isolated);
  const auto take_turns = [&](std::size_t /*thread*/) {
    for (std::size_t i = next++; i < count && !own_fate.is_group_execution_cancelled();
         i = next++) {
      work(i);
    }
  };
  tbb::parallel_for(std::size_t{0}, running_at_once(count), take_turns, tbb::simple_partitioner(),
                    own_fate);
}

}  // namespace

void BuildHeuristic::run(SharedSearch& shared, PendingCases& pending) const {
  HeuristicLadder& ladder = *shared.ladder;
  const HeuristicOffer& offer = *ladder.next();
  pending.show_progress();
  ladder.drop();
  for (OpenCase& each : pending.open()) each.own_ball.reset();
  if (shared.map && offer.bytes > static_cast<double>(shared.context.memory.left())) {
    pending.start_again();
    shared.map = nullptr;
  }
  shared.ida_nanoseconds += offer.build_nanoseconds;
  report(shared, {.table_bytes = static_cast<std::uint64_t>(offer.bytes)});
  ladder.climb(shared.context);
}

void DeepenCases::run(SharedSearch& shared, PendingCases& pending) const {
  constexpr double kSecondsBetweenShowings = 0.1;
  HeuristicLadder& ladder = *shared.ladder;
  const std::vector<OpenCase*> cases = next_to_deepen(ladder, pending);
  pending.most_open = std::max(pending.most_open, pending.open_count());

  std::mutex mutex;  // guards the verdicts and all that is shared
  const auto show_if_due = [&](std::uint32_t limit) {
    const std::unique_lock lock(mutex, std::try_to_lock);
    if (!lock || shared.since_shown.seconds() < kSecondsBetweenShowings) return;
    pending.show_progress();
    report(shared, {.limit = limit});
    shared.since_shown = {};
  };
  const DeepeningRound round{shared, pending.visitor(),
                             most_nanoseconds / ladder.node_nanoseconds(), is_last_rung,
                             show_if_due};
  std::uint64_t depths = 0;
  in_turn(cases.size(), [&](std::size_t i) {
    const TaskSpan span(shared.context.observer, "deepen");
    OpenCase& open = *cases[i];
    const Deepening before = open.deepening.rung == ladder.rung() ? open.deepening : Deepening{};
    const std::optional<Verdict> verdict = deepen(open, round);
    const Deepening after = open.deepening.rung == ladder.rung() ? open.deepening : Deepening{};

    const std::lock_guard lock(mutex);
    open.verdict = verdict;
    ladder.record.cases += before.rung == 0 ? 1 : 0;
    ladder.record.spent += after.spent_nodes - before.spent_nodes;
    ladder.record.expected +=
        (verdict ? after.spent_nodes : expected_nodes(after)) - expected_nodes(before);
    shared.ida_nanoseconds += (after.spent_nodes - before.spent_nodes) * ladder.node_nanoseconds();
    depths += open.ruled_out + 1;
    shared.ida_cases_done += verdict ? 1 : 0;
  });
  shared.ida_depth = static_cast<std::uint32_t>(divide_up(depths, cases.size()));
  if (2 * shared.ida_cases_done >= pending.batch_size()) shared.method = Method::ida;
}

}  // namespace strata::detail
