#include "engine/solve/batch_solver.hpp"

#include <algorithm>
#include <cmath>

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
  if (saved && is_final(saved->extent(), question)) {
    shared_.final_map = std::move(saved);
    settle();
  } else {
    partial_ = std::move(saved);
  }
}

void BatchSolver::solve(std::span<const Word> cases, double to_come, const DagVisitor& visit,
                        Answers& answers) {
  if (is_settled()) {
    look_up(cases, visit, answers);
    return;
  }
  const auto lookup_in = [&](const DepthMap& map) {
    return TableLookup(shared_.space, map, shared_.question, shared_.context);
  };
  const std::size_t width = shared_.space.graph().width();
  const std::size_t count = cases.size() / width;
  if (const DepthMap* known = partial_ ? partial_.get() : shared_.map.get()) {
    lookup_in(*known).read(cases, visit, answers);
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
  search(pending);
  if (shared_.map) {
    const TableLookup in_ball = lookup_in(*shared_.map);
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
    now.ball_size = static_cast<double>(ball.size());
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
    now.table = table_for(pending, now);
  }
  return now;
}

std::optional<TableChoice> BatchSolver::table_for(const PendingCases& pending,
                                                  const Situation& now) {
  const MemoryBudget& memory = shared_.context.memory;
  const Ball* ball = shared_.map ? &shared_.map->ball() : nullptr;
  Outlook outlook{
      .open_cases = static_cast<double>(now.open) * now.weight,
      .all_cases = static_cast<double>(pending.batch_size()) * now.weight,
      .wants_paths = shared_.question.paths || pending.visitor() != nullptr,
      .is_last_batch = pending.to_come == 0,
      .room = static_cast<double>(memory.left() + (ball != nullptr ? ball->bytes() : 0))};
  if (names_a_table(shared_.question.method)) return shared_.costs.insist_on_table(outlook, memory);
  if (now.is_stuck) return shared_.costs.choose_table(outlook);
  if (ball == nullptr) return std::nullopt;

  const double final_size = shared_.costs.final_size_of(*ball);
  outlook.next_step =
      now.ball_can_grow ? now.ball_size : outlook.open_cases * allowance_in(now) / now.degree;
  outlook.rest_of_ball =
      now.ball_can_grow && shared_.fits_in_ball(final_size) ? final_size - now.ball_size : kEndless;
  return shared_.costs.table_if_it_repays(outlook);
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
