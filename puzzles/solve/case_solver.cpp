#include "puzzles/solve/case_solver.hpp"

#include <utility>
#include <vector>

#include "engine/plan/policy.hpp"
#include "puzzles/solve/path_count.hpp"
#include "puzzles/solve/search_pool.hpp"

namespace strata::puzzles {

CaseSolver::CaseSolver(const Model& model, const Rules& rules, const SolveSettings& settings,
                       const detail::Context& context)
    : question_(detail::checked({settings.options, settings.moves, settings.all,
                                 settings.count ? exact_tally : nullptr, settings.slack,
                                 settings.first_moves})),
      width_(KeyCodec(model).width()) {
  question_.shallowest_case = &shortest_scramble_;
  const detail::Context timed{context.memory, context.observer, context.stop.following(deadline_)};
  router_ = rules.router(model, settings, timed);
  pool_ = std::make_unique<SearchPool>(*router_, question_, timed);
}

CaseSolver::~CaseSolver() = default;

void CaseSolver::solve(const Cases& cases, double to_come, Answers& answers,
                       const EarlyAnswers& early) {
  const std::size_t count = cases.keys.size() / width_;
  if (count == 0) return answers.reset(0, question_);
  deadline_ = detail::seconds_now() + question_.seconds_each() * static_cast<double>(count) +
              (std::exchange(has_begun_, true) ? 0 : detail::policy::kSetUpSeconds);
  shortest_scramble_ = cases.shortest_scramble;
  if (question_.slack == 0 && router_->is_direct(cases)) {
    pool_->goal_search()->solve(cases.keys, to_come, answers, early);
  } else {
    pool_->solve(router_->route(cases), count, to_come, answers, early);
  }
  deadline_ = detail::kEndless;
}

CaseSolver::LookUp CaseSolver::look_up_for(const Cases& cases) const {
  if (question_.slack > 0) return {};
  const detail::BatchSolver* goal = pool_->goal_search();
  const std::size_t count = cases.keys.size() / width_;
  if (cases.pairs.empty()) {
    if (goal == nullptr || !goal->is_settled()) return {};
    if (router_->is_direct(cases))
      return [goal, &cases](Answers& answers) { goal->look_up(cases.keys, answers); };
    if (router_->lone_states_go_to_goal()) {
      // Their routes can wait for the thread that looks them up.
      return [this, &cases, count](Answers& answers) {
        pool_->look_up(router_->route(cases), count, answers);
      };
    }
  }
  std::vector<Route> routes = router_->route(cases);
  if (!pool_->is_settled(routes)) return {};
  return [this, count, routes = std::move(routes)](Answers& answers) {
    pool_->look_up(routes, count, answers);
  };
}

Method CaseSolver::method() const { return pool_->method(); }

}  // namespace strata::puzzles
