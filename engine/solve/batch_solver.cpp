#include "engine/solve/batch_solver.hpp"

#include <algorithm>
#include <cmath>

#include <tbb/task_arena.h>

#include "engine/tables/layer_scan.hpp"
#include "engine/tables/memory_table.hpp"
#include "strata/detail/adapter.hpp"

namespace strata::detail {
namespace {

/// So few probes are kept from round to round. More are cheaper to repeat than to hold.
constexpr std::size_t kMostKeptProbes = 16;

bool names_a_table(Method method) { return method == Method::ranked || method == Method::tiled; }

double size_after_next_layer(const Ball& ball) {
  return static_cast<double>(ball.size()) + ball.expected_next_layer();
}

std::size_t running_at_once(std::size_t probes) {
  return std::min(probes, static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()));
}

}  // namespace

BatchSolver::BatchSolver(const Space& space, const Question& question, Context context,
                         std::unique_ptr<DepthMap> saved)
    : space_(space),
      question_(question),
      context_(std::move(context)),
      width_(space.graph().width()),
      cost_model_(space, question) {
  if (names_a_table(question.method)) {
    plan_dense(space, {.method = question.method}, 0);  // throws if the puzzle has no such method
    method_ = question.method;
  }
  if (saved && is_final(saved->extent(), question)) {
    settle(std::move(saved));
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
  const std::size_t count = cases.size() / width_;
  if (const DepthMap* known = partial_ ? partial_.get() : shared_.get()) {
    TableLookup(space_, *known, question_, context_).read(cases, visit, answers);
  } else {
    answers.verdicts.assign(count, question_.no_path());
    answers.moves.clear();
  }
  if (count == 0) return;

  PendingCases pending(cases, width_, visit, answers);
  // With no word of what is to come, the past is the best guess. A handful of cases says little
  // about a million others.
  const double others = std::max(to_come, cases_seen_);
  pending.weight += others / std::max(static_cast<double>(count), std::sqrt(others));
  pending.to_come = to_come;
  cases_seen_ += static_cast<double>(count);
  search(pending);
  std::optional<TableLookup> from_ball;
  if (shared_) from_ball.emplace(space_, *shared_, question_, context_);
  pending.finish(from_ball ? &*from_ball : lookup_ ? &*lookup_ : nullptr, answers);
}

bool BatchSolver::release() { return std::exchange(shared_, nullptr) != nullptr; }

void BatchSolver::search(PendingCases& pending) {
  while (!is_settled() && (pending.open_count() > 0 || is_worth_finishing(pending))) {
    if (names_a_table(question_.method)) {
      use_table(cost_model_.insist_on_table(outlook_for(pending), context_.memory), pending);
    } else if (shared_ || start_ball()) {
      take_step(pending);
    } else {
      pending.prove_impossible(space_, question_.no_path(), context_);
      for (CaseSearch& probe : pending.open()) probe.decide({Status::out_of_memory});
      pending.collect();
    }
    if (shared_ && is_final(shared_->extent(), question_)) {
      shared_->build_filter(context_.memory);
      settle(std::move(shared_));
    }
  }
  pending.set_all_aside();
}

/// Does the one thing that is cheapest next: sift, buy a table, prove, probe or grow.
void BatchSolver::take_step(PendingCases& pending) {
  const Ball& ball = shared_->ball();
  if (is_final(shared_->extent(), question_)) return;
  const std::size_t open = pending.open_count();
  const bool grows = can_grow();
  Outlook outlook = outlook_for(pending);
  const double degree = space_.graph().degree();
  const double allowance = grows ? size_after_next_layer(ball) / std::max(1.0, outlook.open_cases)
                                 : 4 * std::max(pending.allowance, 16 * degree);
  outlook.next_step =
      grows ? static_cast<double>(ball.size()) : outlook.open_cases * allowance / degree;
  const double final_size = cost_model_.final_size_of(ball);
  outlook.rest_of_ball =
      grows && fits_in_share(final_size) ? final_size - static_cast<double>(ball.size()) : kEndless;
  const std::optional<TableChoice> table = cost_model_.table_if_it_repays(outlook);

  // Sifting costs a look-up for each case, so it waits until the ball has cost as much.
  const bool sifting_repays = table || !grows || allowance > 1 || ball.size() > open;
  const bool probes_have_news = allowance >= 2 * pending.allowance ||
                                (open <= kMostKeptProbes && pending.probed_at != ball.radius());
  if (sifting_repays && pending.sifted_at != ball.radius()) {
    pending.sift(*shared_, context_);
  } else if (table) {
    use_table(*table, pending);
  } else if (!pending.proofs_tried && cost_model_.proofs_repay(open)) {
    pending.prove_impossible(space_, question_.no_path(), context_);
  } else if (grows && (open == 0 || allowance <= degree + 1 || !probes_have_news)) {
    grow_ball();
  } else if (grows || (open > 1 && Ball::bytes_for(width_, 2 * allowance) *
                                           static_cast<double>(running_at_once(open)) <
                                       static_cast<double>(context_.memory.left()))) {
    probe_all(pending, allowance);
  } else {
    probe_one(pending);
  }
}

Outlook BatchSolver::outlook_for(const PendingCases& pending) const {
  return {.open_cases = static_cast<double>(pending.open_count()) * pending.weight,
          .all_cases = static_cast<double>(pending.batch_size()) * pending.weight,
          .wants_paths = question_.paths || pending.visitor() != nullptr,
          .is_last_batch = pending.to_come == 0,
          .room = static_cast<double>(context_.memory.left() +
                                      (shared_ ? shared_->ball().bytes() : 0))};
}

bool BatchSolver::fits_in_share(double states) const {
  return Ball::bytes_for(width_, states) <= static_cast<double>(shared_most_bytes_);
}

bool BatchSolver::can_grow() const {
  return !shared_is_stuck_ && fits_in_share(size_after_next_layer(shared_->ball()));
}

/// A settled search answers on every thread at once, so a long batch repays a small one.
bool BatchSolver::is_worth_finishing(const PendingCases& pending) const {
  constexpr double kMostOnSpec = 65536;
  if (!shared_ || !can_grow()) return false;
  return size_after_next_layer(shared_->ball()) <= std::min(kMostOnSpec, pending.to_come / 16) ||
         cost_model_.final_size_of(shared_->ball()) <= pending.to_come / 4;
}

bool BatchSolver::start_ball() {
  shared_most_bytes_ = context_.memory.left() / 2;
  shared_is_stuck_ = false;
  try {
    shared_ = std::make_unique<BallMap>(space_.graph(), space_.root(), space_.outward(), context_);
  } catch (const OutOfMemory&) {
    return false;
  }
  shared_->ball().limit_to(shared_most_bytes_);
  return true;
}

void BatchSolver::grow_ball() {
  Ball& ball = shared_->ball();
  cost_model_.charge(ball.layer_size(ball.radius()));
  try {
    run_level(ball, ball.radius() + 1, context_);
  } catch (const OutOfMemory&) {
    shared_is_stuck_ = true;
  }
}

CaseSearchRound BatchSolver::round_for(const PendingCases& pending, double most_states,
                                       std::uint64_t most_bytes) const {
  return {space_, *shared_, question_, pending.visitor(), context_, most_states, most_bytes};
}

void BatchSolver::probe_all(PendingCases& pending, double most_states) {
  const std::span<CaseSearch> probes = pending.open();
  const bool keep = probes.size() <= kMostKeptProbes && can_grow();
  if (!keep) {
    std::ranges::for_each(probes, &CaseSearch::forget);
    shared_->build_filter(context_.memory);
  }
  CaseSearchRound round = round_for(pending, most_states,
                                    keep ? shared_most_bytes_ / probes.size()
                                         : context_.memory.left() / running_at_once(probes.size()));
  round.keeps_probes = keep;
  std::atomic<std::uint64_t> expanded = 0;
  for_each_chunk(context_, {"probe", probes.size()}, [&](std::size_t begin, std::size_t end) {
    std::uint64_t own = 0;
    for (CaseSearch& probe : probes.subspan(begin, end - begin)) {
      own += probe.run(round);
    }
    expanded += own;
  });
  cost_model_.charge(expanded);
  pending.allowance = most_states;
  pending.probed_at = shared_->ball().radius();
  pending.collect();
}

/// Gives one case all the memory that is left.
void BatchSolver::probe_one(PendingCases& pending) {
  const std::span<CaseSearch> probes = pending.open();
  std::ranges::for_each(probes.subspan(1), &CaseSearch::forget);
  CaseSearch& probe = probes.front();
  cost_model_.charge(probe.run(round_for(pending, kEndless, UINT64_MAX)));
  if (!probe.verdict()) {
    if (!pending.proofs_tried && space_.excludes(probe.state())) {
      probe.decide(question_.no_path());
    } else if (const auto table = cost_model_.choose_table(outlook_for(pending))) {
      use_table(*table, pending);
    } else {
      probe.decide({Status::out_of_memory});
    }
  }
  pending.collect();
}

void BatchSolver::use_table(const TableChoice& choice, PendingCases& pending) {
  pending.start_again();
  shared_ = nullptr;
  const Method method = choice.plan.method;
  try {
    if (choice.modulus) {
      settle(build_table(space_, method, question_.max_depth, *choice.modulus, context_));
      return;
    }
    const std::vector<std::uint32_t> depths =
        scan_depths(space_, pending.open_states(), method, question_.max_depth, context_);
    for (std::size_t i = 0; i < depths.size(); ++i) {
      pending.open()[i].decide(question_.at(depths[i]));
    }
    pending.collect();
    cost_model_.note_scan();
    method_ = method;
  } catch (const OutOfMemory&) {
    cost_model_.note_table_failed(choice);
  }
}

void BatchSolver::settle(std::unique_ptr<DepthMap> map) {
  final_ = std::move(map);
  lookup_.emplace(space_, *final_, question_, context_);
  method_ = final_->extent().method;
  settled_.store(true, std::memory_order_release);
}

std::vector<Solution> solve_in_space(const Space& space, std::span<const Word> cases,
                                     const Options& options) {
  MemoryBudget memory(options.memory_bytes);
  Answers answers;
  with_threads(options.threads, [&] {
    BatchSolver(space, {.method = options.method, .max_depth = options.max_depth},
                {memory, options.observer, options.stop})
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
