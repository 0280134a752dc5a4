#include "puzzles/library/case_solver.hpp"

#include <algorithm>
#include <shared_mutex>

#include <tbb/enumerable_thread_specific.h>

#include "engine/solve/batch_solver.hpp"
#include "engine/tables/saved_table.hpp"
#include "engine/tables/table_file.hpp"
#include "puzzles/library/block_solver.hpp"
#include "puzzles/library/goal_set_solver.hpp"
#include "puzzles/library/kept_searches.hpp"
#include "puzzles/library/path_counts.hpp"
#include "puzzles/model/fingerprint.hpp"
#include "puzzles/pairs/board_pair.hpp"
#include "puzzles/pairs/rooted_space.hpp"
#include "puzzles/pairs/router.hpp"

namespace strata::puzzles {
namespace {

using detail::Amendment;
using detail::BatchSolver;
using detail::DagVisitor;

/// A path to the root is a plain walk, and one from it needs a DAG. So targets are turned
/// into cases against the goal where that can be done, unless the space is small enough for all
/// its paths to be written out.
Direction direction_for(const Model& model, const SolveSettings& settings) {
  if (!model.cases_are_targets) return Direction::backward;
  if (!settings.moves || settings.table) return Direction::forward;
  const bool twists_agree = std::ranges::none_of(
      model.sets, [&](const PieceSet& set) { return ignores_a_twist(model, set); });
  if (!twists_agree || !moves_are_always_legal(model) || !pieces_all_differ(model, model.goal)) {
    return Direction::forward;
  }
  double arrangements = 1;
  for (const PieceSet& set : model.sets) {
    for (std::size_t slot = 1; slot <= set.slots; ++slot) {
      arrangements *= static_cast<double>(slot * set.twists);
    }
  }
  return arrangements <= detail::PathTable::kMostStates ? Direction::forward : Direction::backward;
}

/// A table, saved or to be built, is also what needs the seeds listed.
std::unique_ptr<detail::DepthMap> saved_table(ModelSpace& space, const SolveSettings& settings,
                                              const detail::Context& context) {
  const Method method = settings.options.method;
  if (settings.table || method == Method::ranked || method == Method::tiled) space.list_seeds();
  if (!settings.table) return nullptr;
  std::string layout = detail::TableFile(*settings.table).header().layout.str();
  if (layout != detail::TableHeader::kSortedLayout) space.keep_layout(std::move(layout));
  return open_table(*settings.table, space, fingerprint(space.model(), space.root_state()),
                    context);
}

/// A search round a root that is not the goal.
struct SideSearch {
  SideSearch(const ModelSpace& base, const Root& root, const detail::Question& question,
             const detail::Context& context)
      : space(base, root), solver(space, fitted(space, question), context) {}

  /// A root with other pieces than the goal may lack the method that fits the goal.
  static detail::Question fitted(const RootedSpace& space, detail::Question question) {
    if ((question.method == Method::ranked && !space.ranking().build) ||
        (question.method == Method::tiled && !space.tiling().build)) {
      question.method = Method::automatic;
    }
    return question;
  }

  RootedSpace space;
  BatchSolver solver;
};

}  // namespace

class CaseSolver::Implementation {
 public:
  Implementation(const Model& model, const SolveSettings& settings, const detail::Context& context)
      : settings_(settings),
        question_{settings.options, settings.moves},
        context_(context),
        space_(model, model.goal, direction_for(model, settings), &context.memory,
               context.stop.following(deadline_)),
        router_(space_),
        main_(space_, question_, context, saved_table(space_, settings, context)) {}

  void solve(const Cases& cases, double to_come, CaseAnswers& answers,
             const detail::EarlyAnswers& early) {
    deadline_ = detail::seconds_now() + detail::kSetUpSeconds +
                question_.seconds_each() * static_cast<double>(count_of(cases));
    if (router_.is_direct(cases))
      consider_path_counts(static_cast<double>(count_of(cases)) + to_come);
    const DagVisitor visit = visitor_for(cases, answers);
    if (router_.is_direct(cases)) {
      main_.solve(cases.keys, to_come, visit, answers, early);
      return;
    }
    const Routes routes = router_.route(cases);
    std::vector<Amendment> parts(routes.size());
    std::vector<Job> loners;
    auto part = parts.begin();
    for (const auto& [root, route] : routes) {
      const Job job{root, route, detail::renumbered(visit, route.places), *part++};
      job.part.cases = route.places;
      if (BatchSolver* solver = keep_solver_for(job)) {
        const auto share =
            static_cast<double>(route.places.size()) / static_cast<double>(count_of(cases));
        const auto run = [&] {
          solver->solve(route.keys, to_come * share, job.visit, job.part.answers);
        };
        run();
        if (ran_out_of_memory(job.part.answers) && release_all_but(solver)) run();
      } else {
        loners.push_back(job);
      }
    }
    solve_loners(loners);
    combine(cases, parts, answers);
  }

  LookUp look_up_for(const Cases& cases) const {
    if (cases.pairs.empty() && !main_.is_settled()) return {};
    if (router_.is_direct(cases)) {
      return [this, &cases](CaseAnswers& answers) {
        main_.look_up(cases.keys, visitor_for(cases, answers), answers);
      };
    }
    Routes routes = router_.route(cases);
    for (const auto& [root, route] : routes) {
      const BatchSolver* solver = solver_for(root);
      if (solver == nullptr || !solver->is_settled()) return {};
    }
    return [this, &cases, routes = std::move(routes)](CaseAnswers& answers) {
      look_up(cases, routes, answers);
    };
  }

  std::optional<double> reachable() const { return space_.reachable(); }
  Method method() const { return busiest_.load()->method(); }

 private:
  struct Job {
    const Root& root;
    const Route& route;
    DagVisitor visit;
    Amendment& part;
  };

  void look_up(const Cases& cases, const Routes& routes, CaseAnswers& answers) const {
    const DagVisitor visit = visitor_for(cases, answers);
    std::vector<Amendment> parts;
    for (const auto& [root, route] : routes) {
      Amendment& part = parts.emplace_back(Amendment{.cases = route.places});
      solver_for(root)->look_up(route.keys, detail::renumbered(visit, route.places), part.answers);
    }
    combine(cases, parts, answers);
  }

  std::size_t count_of(const Cases& cases) const {
    return cases.keys.size() / space_.codec().width();
  }

  /// Is tried once, and only for a batch that repays it.
  void consider_path_counts(double cases) {
    if (!settings_.count || settings_.all > 0 || !space_.model().goals.empty() ||
        has_tried_path_counts_)
      return;
    const std::size_t most = PathCounts::affordable_states(space_.graph(), cases, context_.memory);
    const std::optional<std::uint32_t> limit = settings_.options.max_depth;
    if (most == 0 || (!limit && reachable().value_or(0) > static_cast<double>(most))) return;
    has_tried_path_counts_ = true;
    owned_path_counts_ = PathCounts::of(space_, limit, most, context_);
    path_counts_ = owned_path_counts_.get();
  }

  DagVisitor visitor_for(const Cases& cases, CaseAnswers& answers) const {
    DagVisitor visit = dag_visitor(settings_, count_of(cases), answers);
    const PathCounts* counts = path_counts_;
    if (counts == nullptr || !router_.is_direct(cases)) return visit;
    counts->look_up(cases.keys, answers.counts);
    return {};
  }

  void combine(const Cases& cases, std::vector<Amendment>& parts, detail::Answers& answers) const {
    if (parts.size() == 1 && parts[0].cases.size() == count_of(cases)) {
      answers = std::move(parts[0].answers);
      return;
    }
    answers.verdicts.assign(count_of(cases), question_.no_path());
    answers.moves.clear();
    amend(answers, parts);
  }

  bool is_goal(const Root& root) const {
    return root.outward == space_.outward() &&
           detail::same_state(root.state.data(), space_.root(), root.state.size());
  }

  const BatchSolver* solver_for(const Root& root) const {
    if (is_goal(root)) return &main_;
    const std::shared_lock lock(mutex_);
    const auto found = kept_.find(root);
    return found == kept_.end() ? nullptr : &found->second.solver;
  }

  /// Null for a root that is not worth keeping a search for.
  BatchSolver* keep_solver_for(const Job& job) {
    const std::size_t cases = job.route.places.size();
    BatchSolver* solver = &main_;
    if (!is_goal(job.root)) {
      if (!kept_.contains(job.root) && !is_worth_keeping(cases, kept_.size(), context_))
        return nullptr;
      const std::lock_guard lock(mutex_);
      solver =
          &kept_.try_emplace(job.root, space_, job.root, question_, context_).first->second.solver;
    }
    if (cases > most_cases_) busiest_ = solver;
    most_cases_ = std::max(most_cases_, cases);
    return solver;
  }

  bool release_all_but(const BatchSolver* needed) {
    bool released = &main_ != needed && main_.release();
    for (auto& [root, search] : kept_) {
      if (&search.solver != needed && search.solver.release()) released = true;
    }
    return released;
  }

  /// False if these are not a few pairs of boards.
  bool solve_one_by_one(const Job& job, BoardPairSolver& boards) const {
    if (job.visit || question_.method != Method::automatic ||
        job.route.places.size() >= kFewestCasesToKeep)
      return false;
    detail::Answers answers;
    for (std::size_t at = 0; at < job.route.keys.size(); at += job.root.state.size()) {
      const Word* start = &job.route.keys[at];
      const Word* end = job.root.state.data();
      if (job.root.outward == Direction::forward) std::swap(start, end);
      const auto verdict = boards.solve(start, end, answers.moves);
      if (!verdict) return false;
      answers.verdicts.push_back(*verdict);
    }
    job.part.answers = std::move(answers);
    return true;
  }

  /// Side by side if they need no table, and then one at a time if they lacked the memory.
  void solve_loners(std::span<const Job> jobs) {
    tbb::enumerable_thread_specific<BoardPairSolver> boards(std::cref(space_), question_,
                                                            context_.unobserved());
    const auto run = [&](const Job& job) {
      if (solve_one_by_one(job, boards.local())) return;
      SideSearch(space_, job.root, question_, context_.unobserved())
          .solver.solve(job.route.keys, 0, job.visit, job.part.answers);
    };
    const bool together = jobs.size() > 1 && (question_.method == Method::automatic ||
                                              question_.method == Method::hashed);
    for_each_index(context_, {"pair", jobs.size(), together ? 1 : jobs.size()},
                   [&](std::size_t i) { run(jobs[i]); });
    for (const Job& job : jobs) {
      boards.clear();
      if (ran_out_of_memory(job.part.answers) && (release_all_but(nullptr) || together)) run(job);
    }
  }

  SolveSettings settings_;
  detail::Question question_;
  detail::Context context_;
  /// Of the present batch, for what the space works out when it is first asked.
  std::atomic<double> deadline_ = detail::kEndless;
  ModelSpace space_;
  Router router_;
  BatchSolver main_;
  /// Never dropped, since another thread may have been told that it is ready.
  std::map<Root, SideSearch> kept_;
  mutable std::shared_mutex mutex_;
  std::atomic<const BatchSolver*> busiest_ = &main_;
  std::size_t most_cases_ = 0;
  bool has_tried_path_counts_ = false;
  std::unique_ptr<PathCounts> owned_path_counts_;
  std::atomic<const PathCounts*> path_counts_ = nullptr;
};

CaseSolver::CaseSolver(const Model& model, const SolveSettings& settings,
                       const detail::Context& context) {
  if (model.blocks) {
    blocks_ = std::make_unique<BlockSolver>(model, settings, context);
    return;
  }
  if (model.goals.empty() || settings.is_quotient) {
    implementation_ = std::make_unique<Implementation>(model, settings, context);
  }
  if (!settings.is_quotient) goal_sets_ = std::make_unique<GoalSetSolver>(model, settings, context);
}

CaseSolver::~CaseSolver() = default;

void CaseSolver::solve(const Cases& cases, double to_come, CaseAnswers& answers,
                       const detail::EarlyAnswers& early) {
  if (blocks_) {
    blocks_->solve(cases, answers, early);
  } else if (implementation_ && cases.wildcards.empty()) {
    implementation_->solve(cases, to_come, answers, early);
  } else {
    goal_sets_->solve(cases, to_come, answers, early, implementation_ ? this : nullptr);
  }
}

CaseSolver::LookUp CaseSolver::look_up_for(const Cases& cases) const {
  if (blocks_ || !cases.wildcards.empty()) return {};
  return implementation_ ? implementation_->look_up_for(cases) : goal_sets_->look_up_for(cases);
}

std::optional<double> CaseSolver::reachable() const {
  return implementation_ ? implementation_->reachable() : std::nullopt;
}

Method CaseSolver::method() const {
  if (blocks_) return Method::hashed;
  return implementation_ ? implementation_->method() : goal_sets_->method();
}

}  // namespace strata::puzzles
