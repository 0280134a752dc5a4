#include "engine/solve/batch_solver.hpp"

#include <algorithm>
#include <cmath>

#include <tbb/task_arena.h>

#include "engine/table/memory_table.hpp"
#include "engine/table/sweep.hpp"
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
      economy_(space, question) {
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

void BatchSolver::solve(std::span<const Word> cases, double to_come, const CorridorVisitor& visit,
                        Answers& answers) {
  if (is_settled()) {
    look_up(cases, visit, answers);
    return;
  }
  const std::size_t count = cases.size() / width_;
  if (const DepthMap* known = partial_ ? partial_.get() : shared_.get()) {
    Reader(space_, *known, question_, context_).read(cases, visit, answers);
  } else {
    answers.verdicts.assign(count, question_.no_path());
    answers.moves.clear();
  }
  if (count == 0) return;

  Backlog backlog(cases, width_, visit, answers);
  // With no word of what is to come, the past is the best guess. A handful of cases says little
  // about a million others.
  const double others = std::max(to_come, cases_seen_);
  backlog.weight += others / std::max(static_cast<double>(count), std::sqrt(others));
  backlog.to_come = to_come;
  cases_seen_ += static_cast<double>(count);
  search(backlog);
  std::optional<Reader> from_ball;
  if (shared_) from_ball.emplace(space_, *shared_, question_, context_);
  backlog.finish(from_ball ? &*from_ball : reader_ ? &*reader_ : nullptr, answers);
}

bool BatchSolver::release() { return std::exchange(shared_, nullptr) != nullptr; }

void BatchSolver::search(Backlog& backlog) {
  while (!is_settled() && (backlog.open_count() > 0 || is_worth_finishing(backlog))) {
    if (names_a_table(question_.method)) {
      use_table(economy_.insist_on_table(outlook_for(backlog), context_.memory), backlog);
    } else if (shared_ || start_ball()) {
      take_step(backlog);
    } else {
      backlog.prove_impossible(space_, question_.no_path(), context_);
      for (Probe& probe : backlog.open()) probe.decide({Status::out_of_memory});
      backlog.collect();
    }
    if (shared_ && is_final(shared_->extent(), question_)) {
      shared_->build_filter(context_.memory);
      settle(std::move(shared_));
    }
  }
  backlog.set_all_aside();
}

/// Does the one thing that is cheapest next: sift, buy a table, prove, probe or grow.
void BatchSolver::take_step(Backlog& backlog) {
  const Ball& ball = shared_->ball();
  if (is_final(shared_->extent(), question_)) return;
  const std::size_t open = backlog.open_count();
  const bool grows = can_grow();
  Outlook outlook = outlook_for(backlog);
  const double degree = space_.graph().degree();
  const double allowance = grows ? size_after_next_layer(ball) / std::max(1.0, outlook.open_cases)
                                 : 4 * std::max(backlog.allowance, 16 * degree);
  outlook.next_step =
      grows ? static_cast<double>(ball.size()) : outlook.open_cases * allowance / degree;
  const double final_size = economy_.final_size_of(ball);
  outlook.rest_of_ball =
      grows && fits_in_share(final_size) ? final_size - static_cast<double>(ball.size()) : kEndless;
  const std::optional<TableChoice> table = economy_.table_if_it_repays(outlook);

  // Sifting costs a look-up for each case, so it waits until the ball has cost as much.
  const bool sifting_repays = table || !grows || allowance > 1 || ball.size() > open;
  const bool probes_have_news = allowance >= 2 * backlog.allowance ||
                                (open <= kMostKeptProbes && backlog.probed_at != ball.radius());
  if (sifting_repays && backlog.sifted_at != ball.radius()) {
    backlog.sift(*shared_, context_);
  } else if (table) {
    use_table(*table, backlog);
  } else if (!backlog.proofs_tried && economy_.proofs_repay(open)) {
    backlog.prove_impossible(space_, question_.no_path(), context_);
  } else if (grows && (open == 0 || allowance <= degree + 1 || !probes_have_news)) {
    grow_ball();
  } else if (grows || (open > 1 && Ball::bytes_for(width_, 2 * allowance) *
                                           static_cast<double>(running_at_once(open)) <
                                       static_cast<double>(context_.memory.left()))) {
    probe_all(backlog, allowance);
  } else {
    probe_one(backlog);
  }
}

Outlook BatchSolver::outlook_for(const Backlog& backlog) const {
  return {.open_cases = static_cast<double>(backlog.open_count()) * backlog.weight,
          .all_cases = static_cast<double>(backlog.batch_size()) * backlog.weight,
          .wants_paths = question_.paths || backlog.visitor() != nullptr,
          .is_last_batch = backlog.to_come == 0,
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
bool BatchSolver::is_worth_finishing(const Backlog& backlog) const {
  constexpr double kMostOnSpec = 65536;
  if (!shared_ || !can_grow()) return false;
  return size_after_next_layer(shared_->ball()) <= std::min(kMostOnSpec, backlog.to_come / 16) ||
         economy_.final_size_of(shared_->ball()) <= backlog.to_come / 4;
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
  economy_.charge(ball.layer_size(ball.radius()));
  try {
    run_level(ball, ball.radius() + 1, context_);
  } catch (const OutOfMemory&) {
    shared_is_stuck_ = true;
  }
}

ProbeRound BatchSolver::round_for(const Backlog& backlog, double most_states,
                                  std::uint64_t most_bytes) const {
  return {space_, *shared_, question_, backlog.visitor(), context_, most_states, most_bytes};
}

void BatchSolver::probe_all(Backlog& backlog, double most_states) {
  const std::span<Probe> probes = backlog.open();
  const bool keep = probes.size() <= kMostKeptProbes && can_grow();
  if (!keep) {
    std::ranges::for_each(probes, &Probe::forget);
    shared_->build_filter(context_.memory);
  }
  ProbeRound round = round_for(backlog, most_states,
                               keep ? shared_most_bytes_ / probes.size()
                                    : context_.memory.left() / running_at_once(probes.size()));
  round.keeps_probes = keep;
  std::atomic<std::uint64_t> expanded = 0;
  for_each_chunk(context_, {"probe", probes.size()}, [&](std::size_t begin, std::size_t end) {
    std::uint64_t own = 0;
    for (Probe& probe : probes.subspan(begin, end - begin)) {
      own += probe.run(round);
    }
    expanded += own;
  });
  economy_.charge(expanded);
  backlog.allowance = most_states;
  backlog.probed_at = shared_->ball().radius();
  backlog.collect();
}

/// Gives one case all the memory that is left.
void BatchSolver::probe_one(Backlog& backlog) {
  const std::span<Probe> probes = backlog.open();
  std::ranges::for_each(probes.subspan(1), &Probe::forget);
  Probe& probe = probes.front();
  economy_.charge(probe.run(round_for(backlog, kEndless, UINT64_MAX)));
  if (!probe.verdict()) {
    if (!backlog.proofs_tried && space_.excludes(probe.state())) {
      probe.decide(question_.no_path());
    } else if (const auto table = economy_.choose_table(outlook_for(backlog))) {
      use_table(*table, backlog);
    } else {
      probe.decide({Status::out_of_memory});
    }
  }
  backlog.collect();
}

void BatchSolver::use_table(const TableChoice& choice, Backlog& backlog) {
  backlog.start_again();
  shared_ = nullptr;
  const Method method = choice.plan.method;
  try {
    if (choice.modulus) {
      settle(build_table(space_, method, question_.max_depth, *choice.modulus, context_));
      return;
    }
    const std::vector<std::uint32_t> depths =
        sweep_depths(space_, backlog.open_states(), method, question_.max_depth, context_);
    for (std::size_t i = 0; i < depths.size(); ++i) {
      backlog.open()[i].decide(question_.at(depths[i]));
    }
    backlog.collect();
    economy_.note_sweep();
    method_ = method;
  } catch (const OutOfMemory&) {
    economy_.note_table_failed(choice);
  }
}

void BatchSolver::settle(std::unique_ptr<DepthMap> map) {
  final_ = std::move(map);
  reader_.emplace(space_, *final_, question_, context_);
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
