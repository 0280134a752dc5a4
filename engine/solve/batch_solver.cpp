#include "engine/solve/batch_solver.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include <tbb/task_arena.h>

#include "engine/solve/ida/deepening.hpp"
#include "strata/detail/adapter.hpp"

namespace strata::detail {
namespace {

bool names_a_table(Method method) { return method == Method::ranked || method == Method::tiled; }

}  // namespace

BatchSolver::BatchSolver(const Space& space, const Question& question, Context context,
                         std::unique_ptr<DepthMap> saved)
    : shared_{space, question, std::move(context)} {
  if (names_a_table(question.method)) {
    plan_dense(space, {.method = question.method}, 0);  // throws if the puzzle has no such method
    shared_.method = question.method;
  }
  if (question.method == Method::ida && space.heuristics(TableCache(), kEndless).empty()) {
    throw std::invalid_argument("the ida method does not fit this puzzle: it has no lower_bound");
  }
  if (saved && is_final(saved->extent(), question)) {
    shared_.final_map = std::move(saved);
    settle();
  } else {
    partial_ = std::move(saved);
  }
}

void BatchSolver::solve(std::span<const Word> cases, double to_come, const DagVisitor& visit,
                        Answers& answers, const EarlyAnswers& early) {
  if (is_settled()) {
    look_up(cases, visit, answers);
    return;
  }
  const std::size_t width = shared_.space.graph().width();
  const std::size_t count = cases.size() / width;
  if (const DepthMap* known = partial_ ? partial_.get() : shared_.map.get()) {
    TableLookup(shared_.space, *known, shared_.question, shared_.context)
        .read(cases, visit, answers);
  } else {
    answers.verdicts.assign(count, shared_.question.no_path());
    answers.moves.clear();
  }
  if (count == 0) return;

  PendingCases pending(cases, width, visit, answers);
  // With no word of what is to come, the past is the best guess. A handful of cases says little
  // about a million others.
  const double others = std::max(to_come, cases_seen_);
  pending.weight += others / std::max(static_cast<double>(count), std::sqrt(others));
  pending.to_come = to_come;
  cases_seen_ += static_cast<double>(count);
  if (early) {
    pending.show_first = [&](std::size_t decided) {
      Answers first = answers;
      answer(pending, first);
      first.verdicts.resize(decided);
      early(first);
    };
  }
  const Stop between_batches = shared_.context.stop;
  // The first batch has a little longer, so that even a tiny limit answers the easy cases.
  const double grace = cases_seen_ == static_cast<double>(count) ? kSetUpSeconds : 0;
  shared_.context.stop =
      between_batches.within(grace + shared_.question.seconds_each() * static_cast<double>(count));
  try {
    search(pending);
  } catch (const TimedOut&) {
    for (OpenCase& each : pending.open()) {
      if (!each.verdict) each.verdict = each.undecided(Status::timed_out);
    }
  }
  shared_.context.stop = between_batches;
  answer(pending, answers);
}

void BatchSolver::answer(const PendingCases& pending, Answers& answers) const {
  if (shared_.map) {
    const TableLookup in_ball(shared_.space, *shared_.map, shared_.question, shared_.context);
    pending.finish(&in_ball, answers);
  } else {
    pending.finish(lookup_ ? &*lookup_ : nullptr, answers);
  }
}

bool BatchSolver::release() { return std::exchange(shared_.map, nullptr) != nullptr; }

void BatchSolver::search(PendingCases& pending) {
  while (!shared_.final_map) {
    const Action action = next_action(situation_of(pending));
    if (std::holds_alternative<Finish>(action)) return;
    std::visit([&](const auto& chosen) { chosen.run(shared_, pending); }, action);
    pending.collect();
  }
  settle();
  pending.set_all_aside();
}

Situation BatchSolver::situation_of(const PendingCases& pending) {
  const Graph& graph = shared_.space.graph();
  const std::size_t open = pending.open_count();
  const auto searches = static_cast<double>(std::max<std::size_t>(running_at_once(open), 1));
  Situation now{.open = open,
                .weight = pending.weight,
                .degree = graph.degree(),
                .last_allowance = pending.last_allowance,
                .most_allowance = static_cast<double>(shared_.context.memory.left()) /
                                  Ball::bytes_for(graph.width(), 2 * searches),
                .is_stuck = pending.first_is_stuck(),
                .proofs_tried = pending.proofs_tried,
                .proofs_repay = shared_.costs.proofs_repay(open)};
  if (shared_.map) {
    const Ball& ball = shared_.map->ball();
    now.ball_size = std::max(1.0, static_cast<double>(ball.size()));
    now.next_ball_size = shared_.next_ball_size();
    now.ball_can_grow = shared_.ball_can_grow();
    now.ball_is_final = is_final(shared_.map->extent(), shared_.question);
    now.ball_is_worth_finishing =
        open == 0 && now.ball_can_grow && is_worth_finishing(pending.to_come);
    now.is_sifted = pending.sifted_at == ball.radius();
    now.is_searched = pending.searched_at == ball.radius();
  }
  // Even planning a table takes time.
  if (!now.ball_is_final && (open > 0 || now.ball_is_worth_finishing)) {
    const Outlook outlook = outlook_of(pending, now);
    now.table = table_for(outlook, now);
    if (open > 0) now.ida = ida_outlook(pending, outlook);
  }
  return now;
}

Outlook BatchSolver::outlook_of(const PendingCases& pending, const Situation& now) const {
  const double open = static_cast<double>(now.open) * now.weight;
  return {.open_cases = open,
          .all_cases = static_cast<double>(pending.batch_size()) * now.weight,
          .next_step = now.ball_size == 0  ? 0
                       : now.ball_can_grow ? now.ball_size
                                           : open * allowance_in(now) / now.degree,
          .rest_of_ball = rest_of_ball(),
          .spent_on_ida = shared_.ida_nanoseconds,
          .wants_paths = shared_.question.paths || pending.visitor() != nullptr,
          .is_last_batch = pending.to_come == 0,
          .room = shared_.room()};
}

double BatchSolver::rest_of_ball() const {
  if (!shared_.ball_can_grow()) return kEndless;
  const Ball& ball = shared_.map->ball();
  const double final_size = shared_.costs.final_size_of(ball);
  return shared_.fits_in_ball(final_size) ? final_size - static_cast<double>(ball.size())
                                          : kEndless;
}

std::optional<TableChoice> BatchSolver::table_for(const Outlook& outlook, const Situation& now) {
  CostModel& costs = shared_.costs;
  if (names_a_table(shared_.question.method)) {
    return costs.insist_on_table(outlook, shared_.context.memory);
  }
  if (now.is_stuck) return costs.choose_table(outlook);
  if (!shared_.map) return std::nullopt;
  return costs.table_if_it_repays(shared_.map->ball(), outlook);
}

std::optional<IdaOutlook> BatchSolver::ida_outlook(const PendingCases& pending,
                                                   const Outlook& outlook) {
  // Even listing the heuristics takes time, which the smallest batches must not pay.
  constexpr double kWorthAThought = 1e6;
  const Question& question = shared_.question;
  IdaOutlook ida{.is_named = question.method == Method::ida,
                 .spent = shared_.ida_nanoseconds,
                 .hashed_spent = shared_.costs.spent_after(outlook.next_step)};
  const bool is_due = (ida.hashed_spent >= kWorthAThought && !ball_is_nearly_final(outlook)) ||
                      pending.first_is_stuck();
  if (!ida.is_named && (question.method != Method::automatic || !is_due)) return std::nullopt;
  if (!shared_.ladder)
    shared_.ladder.emplace(shared_.space, TableCache(question.cache, question.on_warning),
                           outlook.room);
  const HeuristicLadder& ladder = *shared_.ladder;

  ida.paths_exist = shared_.space.reachable().has_value();
  ida.has_heuristic = ladder.heuristic() != nullptr;
  if (const HeuristicOffer* next = ladder.next()) {
    const double most =
        0.5e9 * shared_.context.stop.seconds_left() * tbb::this_task_arena::max_concurrency();
    if (!ida.has_heuristic || next->build_nanoseconds < most)
      ida.next_rung = next->build_nanoseconds;
  }
  if (ladder.rung() > 0 && !ida.is_named) {
    ida.rival = shared_.map ? shared_.costs.meeting_cost(shared_.map->ball(), outlook.open_cases,
                                                         shared_.ida_depth, outlook.room)
                            : kEndless;
    if (const auto table = shared_.costs.choose_table(outlook)) {
      ida.rival = std::min(ida.rival, table->nanoseconds());
    }
  }
  if (!ida.has_heuristic) return ida;

  double nodes = 0;
  for (const OpenCase& each : pending.open()) {
    if (each.deepening.rung != ladder.rung()) {
      ++ida.untried;
    } else if (ida.next_rung < kEndless && outruns_time_limit(each, shared_)) {
      nodes = kEndless;
    } else {
      nodes += expected_nodes(each.deepening);
    }
  }
  ida.all_here_tried = ida.untried == 0;
  ida.untried += (pending.weight - 1) * static_cast<double>(pending.most_open);
  if (ladder.record.cases > 0) nodes += ida.untried * ladder.record.expected / ladder.record.cases;
  // Cases that come one at a time show their number only by what they have cost.
  ida.remaining = std::max(nodes, ladder.record.spent / 2) * ladder.node_nanoseconds();
  return ida;
}

/// Finishing it costs less than IDA*'s smallest tables, or than starting IDA* on every case.
bool BatchSolver::ball_is_nearly_final(const Outlook& outlook) const {
  constexpr double kSmallestTables = 20e6;
  constexpr double kQuickestCase = 1e3;
  return shared_.costs.ball_cost(outlook.rest_of_ball) <
         kSmallestTables + kQuickestCase * outlook.open_cases;
}

/// A settled search answers on every thread at once, so a long batch repays a small one.
bool BatchSolver::is_worth_finishing(double to_come) const {
  constexpr double kMostOnSpec = 65536;
  return shared_.next_ball_size() <= std::min(kMostOnSpec, to_come / 16) ||
         shared_.costs.final_size_of(shared_.map->ball()) <= to_come / 4;
}

void BatchSolver::settle() {
  lookup_.emplace(shared_.space, *shared_.final_map, shared_.question, shared_.context);
  shared_.method = shared_.final_map->extent().method;
  settled_.store(true, std::memory_order_release);
}

std::vector<Solution> solve_in_space(const Space& space, std::span<const Word> cases,
                                     const Options& options) {
  MemoryBudget memory(options.memory_bytes);
  Answers answers;
  with_threads(options.threads, [&] {
    BatchSolver(space, {options}, {memory, options.observer, options.stop})
        .solve(cases, 0, {}, answers);
  });
  return solutions_of(answers);
}

std::vector<Solution> solutions_of(const Answers& answers) {
  std::vector<Solution> solutions;
  solutions.reserve(answers.verdicts.size());
  const MoveId* path = answers.moves.data();
  for (const Verdict verdict : answers.verdicts) {
    solutions.push_back({verdict.status, {path, path + verdict.distance}});
    path += verdict.distance;
  }
  return solutions;
}

}  // namespace strata::detail
