#include "engine/plan/batch_solver.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>
#include <utility>

#include "engine/plan/policy.hpp"
#include "engine/search/lookup.hpp"
#include "strata/detail/adapter.hpp"

namespace strata::detail {

void check_method(const Space& space, Method method) {
  if (method == Method::ranked || method == Method::tiled) plan_dense(space, {.method = method}, 0);
  if (method == Method::ida && !space.has_heuristics()) {
    throw std::invalid_argument("the ida method does not fit this puzzle: it has no lower_bound");
  }
}

Question checked(Question question) {
  if (question.slack > 0 && !question.needs_dag())
    throw std::invalid_argument("slack is only for counting or listing paths");
  if (question.slack > kMostSlack)
    throw std::invalid_argument("the slack must be at most " + std::to_string(kMostSlack));
  if (!question.wants_short_paths()) return question;
  if ((question.max_depth && question.max_depth != question.within) || question.needs_dag()) {
    throw std::invalid_argument(
        "short paths rule out a depth limit, and counting or listing the shortest paths");
  }
  const double effort = question.effort.value_or(1);
  if (std::isnan(effort) || effort <= 0 || effort > policy::kLargestEffort) {
    throw std::invalid_argument("the effort must be above 0, and at most a million");
  }
  question.max_depth = question.within;
  return question;
}

BatchSolver::BatchSolver(const Space& space, Question question, Context context,
                         std::unique_ptr<DepthMap> saved, Workspace* workspace)
    : space_(space),
      question_(checked(std::move(question))),
      context_(std::move(context)),
      forward_(ball_, workspace),
      tiled_meeting_(workspace) {
  check_method(space, question_.method);
  if (question_.method == Method::ranked || question_.method == Method::tiled)
    method_ = question_.method;
  if (saved && is_final(saved->extent(), question_)) {
    settle(std::move(saved), 0);
  } else {
    partial_ = std::move(saved);
  }
}

void BatchSolver::settle(std::unique_ptr<DepthMap> map, double expected_cases) {
  method_ = settled_.emplace(space_, std::move(map), question_, expected_cases, context_).method();
  is_settled_.store(true, std::memory_order_release);
}

bool BatchSolver::release() {
  const std::array had{ball_.release(), ida_.release(), short_paths_.release()};
  return std::ranges::count(had, true) > 0;
}

/// Reads the cases off the final map, or else off the ball.
void BatchSolver::read_known(std::span<const Word> cases, Answers& answers) const {
  if (is_settled()) return look_up(cases, answers);
  if (ball_.map() == nullptr)
    return answers.reset(cases.size() / space_.graph().width(), question_);
  detail::look_up(space_, *ball_.map(), question_, cases, answers, context_);
}

void BatchSolver::read_first(std::span<const Word> cases, Answers& answers) const {
  if (partial_ && !is_settled()) {
    detail::look_up(space_, *partial_, question_, cases, answers, context_);
  } else {
    read_known(cases, answers);
  }
}

void BatchSolver::solve(std::span<const Word> cases, double to_come, Answers& answers,
                        const EarlyAnswers& early) {
  read_first(cases, answers);
  if (is_settled() || cases.empty()) return;

  const auto count = static_cast<double>(answers.verdicts.size());
  const double seconds =
      question_.seconds_each() * count + (cases_seen_ == 0 ? policy::kSetUpSeconds : 0);
  Batch batch(space_, question_, context_.within(seconds), cases, answers);
  // With no word of what is to come, the past is the best guess. A handful of cases says little
  // about a million others.
  const double others = std::max(to_come, cases_seen_);
  batch.weight += others / std::max(count, std::sqrt(others));
  batch.to_come = to_come;
  cases_seen_ += count;
  decide(batch, answers, early);
}

void BatchSolver::solve_within(std::span<const Word> states, std::uint32_t moves, double others,
                               double seconds, Answers& answers) {
  read_first(states, answers);
  if (is_settled() || (partial_ && partial_->extent().radius >= moves)) return;
  Batch batch(space_, question_, context_.within(seconds), states, answers, moves);
  batch.weight += std::sqrt(others);
  // More layers follow, so a table must be kept.
  batch.to_come = 1;
  decide(batch, answers, {});
}

void BatchSolver::decide(Batch& batch, Answers& answers, const EarlyAnswers& early) {
  const bool was_decided = batch.open().empty();

  const MapLookUp read_aside = [this](auto states, Answers& found) { read_known(states, found); };
  Answers first;
  batch.show_progress = [&] {
    batch.report({});
    if (!early) return;
    if (const std::size_t decided = batch.first_decided(); decided > first.verdicts.size()) {
      first = batch.answers(read_aside);
      first.keep_first(decided);
    }
    early(first);
  };
  try {
    search(batch);
  } catch (const TimedOut&) {
    if (ball_.map() != nullptr) batch.sift(*ball_.map());
    for (OpenCase& each : batch.open()) {
      if (!each.answer) each.decide(batch.given_up(each, Status::timed_out));
    }
  }
  if (batch.method && !is_settled()) method_ = *batch.method;
  if (!was_decided) answers = batch.answers(read_aside);
}

Quotes BatchSolver::quotes_for(const Batch& batch) {
  Quotes quotes{.method = question_.method,
                .open_share = batch.expected_open() / batch.expected_all()};
  quotes[Step::short_paths] = short_paths_.quote(batch, 0);
  if (quotes[Step::short_paths].can_go_on()) return quotes;
  quotes[Step::ball] = ball_.quote(batch, 0);
  quotes[Step::forward] = forward_.quote(batch, 0);
  quotes[Step::meeting] = meeting_.quote(batch, 0);
  const double rent = quotes.rent();
  if (batch.open().empty() && rent == kEndless) return quotes;

  quotes[Step::tiled_meeting] = tiled_meeting_.quote(batch, rent);
  quotes[Step::proof] = proof_.quote(batch, rent);
  quotes[Step::ida] = ida_.quote(batch, rent);
  quotes[Step::table] = table_.quote(batch, rent + quotes[Step::ida].spent);
  quotes[Step::scout] = scout_.quote(batch, rent);
  if (quotes[Step::ida].can_go_on()) quotes.paths_exist = space_.reachable().has_value();
  if (quotes[Step::table].can_go_on() && ball_.map() != nullptr) {
    quotes.random_meetings =
        meeting_.cost_if_random(batch, space_.reachable().value_or(table_.choice()->plan.size));
  }
  return quotes;
}

void BatchSolver::search(Batch& batch) {
  for (Strategy* strategy : strategies_) strategy->begin_batch();
  double next_showing = seconds_now() + policy::kSecondsBetweenShowings;
  while (true) {
    std::unique_ptr<DepthMap> final_map = table_.take_table();
    if (!final_map) final_map = ball_.take_if_final(batch);
    if (final_map) {
      settle(std::move(final_map), static_cast<double>(batch.size()) + batch.to_come);
      return batch.set_all_aside();
    }
    if (ball_.map() != nullptr && ball_.map()->ball().radius() >= batch.cut_off)
      return batch.set_all_aside();
    if (ball_.needs_sifting(batch) && ball_.sifting_repays(batch)) batch.sift(*ball_.map());

    const Quotes quotes = quotes_for(batch);
    const Action action = next_action(quotes);
    if (action.step == Step::finish) return;
    if (action.step != Step::ball && ball_.needs_sifting(batch)) {
      // A search from inside the ball would meet it late, and call a longer path the shortest.
      batch.sift(*ball_.map());
    } else if (action.step == Step::give_up) {
      for (OpenCase& each : batch.open()) {
        if (each.is_stuck) each.decide(batch.given_up(each, Status::out_of_memory));
      }
    } else {
      if (seconds_now() + quotes[action.step].step / 1e9 > next_showing) {
        batch.show_progress();
        next_showing = seconds_now() + policy::kSecondsBetweenShowings;
      }
      strategies_[static_cast<std::size_t>(action.step)]->run(batch, action.budget);
    }
    batch.collect();
  }
}

std::vector<Solution> solve_in_space(const Space& space, std::span<const Word> cases,
                                     const Options& options) {
  MemoryBudget memory(options.memory_bytes);
  Answers answers;
  with_threads(options.threads, [&] {
    BatchSolver(space, {options}, {memory, options.observer, options.stop})
        .solve(cases, 0, answers);
  });
  std::vector<Solution> solutions;
  solutions.reserve(answers.verdicts.size());
  const MoveId* path = answers.moves.data();
  for (const Verdict verdict : answers.verdicts) {
    Solution& solution = solutions.emplace_back(
        Solution{verdict.status, {path, path + verdict.distance}, verdict.at_least});
    if (verdict.status == Status::solved) solution.at_least = verdict.distance;
    if (verdict.has_path()) solution.at_most = verdict.distance;
    if (options.measure) solution.measures = answers.details[solutions.size() - 1].measures;
    path += verdict.distance;
  }
  return solutions;
}

}  // namespace strata::detail
