#include "puzzles/solve/search_pool.hpp"

#include <algorithm>
#include <mutex>
#include <stdexcept>
#include <utility>
#include <vector>

#include "engine/plan/policy.hpp"
#include "puzzles/solve/slack_solver.hpp"

namespace strata::puzzles {
namespace {

using detail::Answers;
using detail::PlacedAnswers;
namespace policy = detail::policy;

/// A method that fits the goal need not fit another end.
detail::Question fitted(const detail::Space& space, const Target& target,
                        detail::Question question) {
  if (target.is_goal()) return question;
  try {
    detail::check_method(space, question.method);
  } catch (const std::invalid_argument&) {
    question.method = Method::automatic;
  } catch (const detail::TimedOut&) {
    question.method = Method::automatic;
  }
  return question;
}

void combine(std::span<PlacedAnswers> parts, std::size_t cases, const detail::Question& question,
             Answers& answers) {
  if (parts.size() == 1 && parts[0].answers.verdicts.size() == cases) {
    answers = std::move(parts[0].answers);
    return;
  }
  answers.reset(cases, question);
  answers.scatter(parts);
}

}  // namespace

SearchPool::Search::Search(std::unique_ptr<TargetSpace> its_space, const SearchPool& pool,
                           const Target& target, detail::Context its_context,
                           detail::Workspace* workspace)
    : space(std::move(its_space)),
      context(std::move(its_context)),
      solver(*space, fitted(*space, target, question_for_search(pool.question_)), context,
             target.is_goal() ? pool.router_.saved_table() : nullptr, workspace) {}

/// One batch on its way through the searches.
class SearchPool::Round {
 public:
  Round(SearchPool& pool, std::span<const Route> routes, std::size_t cases,
        const detail::EarlyAnswers& early)
      : pool_(pool), routes_(routes), cases_(cases), early_(early), parts_(routes.size()) {
    for (std::size_t i = 0; i < routes.size(); ++i) parts_[i].places = routes[i].places;
  }

  void run(double to_come, Answers& answers) {
    std::vector<std::size_t> unshared;
    for (std::size_t i = 0; i < routes_.size(); ++i) {
      Search* search = pool_.find_or_keep(routes_[i]);
      if (search == nullptr) {
        unshared.push_back(i);
        continue;
      }
      const double share =
          static_cast<double>(routes_[i].places.size()) / static_cast<double>(cases_);
      run_route(i, search, to_come * share);
      if (lacked_memory(i) && pool_.release_all_but(search)) run_route(i, search, to_come * share);
    }
    run_unshared(unshared);
    combine(parts_, cases_, pool_.question_, answers);
  }

 private:
  bool lacked_memory(std::size_t route) const {
    return parts_[route].answers.has(Status::out_of_memory);
  }

  /// Side by side, unless the question names a method whose tables should have all the memory.
  void run_unshared(std::span<const std::size_t> routes) {
    const Method method = pool_.question_.method;
    const bool together =
        routes.size() > 1 && (method == Method::automatic || method == Method::hashed);
    if (together) {
      std::vector<detail::Workspace> workspaces(detail::running_at_once(routes.size()));
      detail::for_each_in_turn(routes.size(), [&](std::size_t i, std::size_t worker) {
        const detail::TaskSpan span(pool_.context_.observer, "search");
        workspaces[worker].has_busy_threads =
            detail::running_at_once(routes.size() + 1) <= routes.size();
        run_once(routes[i], pool_.context_.unobserved(), workspaces[worker]);
      });
    }
    for (const std::size_t route : routes) {
      if (together && !lacked_memory(route)) continue;
      if (together) pool_.release_all_but(nullptr);
      detail::Workspace workspace;
      run_once(route, pool_.context_, workspace);
      if (lacked_memory(route) && pool_.release_all_but(nullptr))
        run_once(route, pool_.context_, workspace);
    }
  }

  void run_once(std::size_t route, const detail::Context& context, detail::Workspace& workspace) {
    if (context.stop.token().stop_requested()) throw Cancelled();
    run_route(route, pool_.open(routes_[route].target, context, &workspace).get(), 0);
  }

  void run_route(std::size_t route, Search* search, double to_come) {
    Answers found;
    detail::EarlyAnswers show;
    if (early_) show = [&](const Answers& first) { note(route, first, true); };
    if (search == nullptr) {
      found.reset(routes_[route].places.size(), pool_.question_);
    } else if (pool_.question_.slack > 0) {
      SlackSolver{*search->space, search->solver, pool_.question_, search->context}.solve(
          routes_[route].keys, to_come, found, show);
    } else {
      std::vector<Word> scratch;
      search->solver.solve(search->space->own_keys(routes_[route].keys, scratch), to_come, found,
                           show);
    }
    note(route, std::move(found), false);
  }

  /// Takes the answers to a route's first cases, and passes on the batch's own if it is time to.
  void note(std::size_t route, Answers first, bool is_waiting) {
    const std::lock_guard lock(mutex_);
    parts_[route].answers = std::move(first);
    if (!early_ || (!is_waiting && since_shown_.seconds() < policy::kSecondsBetweenShowings))
      return;
    std::size_t decided = cases_;
    DeepReport news;
    for (const auto& [places, answers] : parts_) {
      // A case that lacked memory may yet be tried again.
      const auto end =
          std::ranges::find(answers.verdicts, Status::out_of_memory, &detail::Verdict::status);
      const auto known = static_cast<std::size_t>(end - answers.verdicts.begin());
      news.cases_done += known;
      if (known < places.size()) decided = std::min<std::size_t>(decided, places[known]);
    }
    since_shown_ = {};
    if (pool_.context_.observer != nullptr) pool_.context_.observer->on_deep_search(news);
    if (decided <= shown_) return;
    shown_ = decided;
    Answers so_far;
    so_far.reset(cases_, pool_.question_);
    so_far.scatter(parts_);
    so_far.keep_first(decided);
    early_(so_far);
  }

  SearchPool& pool_;
  std::span<const Route> routes_;
  std::size_t cases_;
  const detail::EarlyAnswers& early_;
  std::mutex mutex_;
  std::vector<PlacedAnswers> parts_;
  detail::Stopwatch since_shown_;
  std::size_t shown_ = 0;
};

SearchPool::SearchPool(const Router& router, detail::Question question, detail::Context context)
    : router_(router), question_(std::move(question)), context_(std::move(context)) {
  if (std::unique_ptr<Search> search = open({}, context_)) {
    busiest_ = goal_ = search.get();
    kept_.emplace(Target(), std::move(search));
  }
}

std::unique_ptr<SearchPool::Search> SearchPool::open(const Target& target,
                                                     const detail::Context& context,
                                                     detail::Workspace* workspace) const {
  std::unique_ptr<TargetSpace> space = router_.space_of(target);
  return space ? std::make_unique<Search>(std::move(space), *this, target, context, workspace)
               : nullptr;
}

detail::BatchSolver* SearchPool::goal_search() const {
  return goal_ != nullptr ? &goal_->solver : nullptr;
}

SearchPool::Search* SearchPool::find(const Target& target) const {
  const std::shared_lock lock(mutex_);
  const auto found = kept_.find(target);
  return found == kept_.end() ? nullptr : found->second.get();
}

/// Null for a target that is not worth keeping a search for.
SearchPool::Search* SearchPool::find_or_keep(const Route& route) {
  const std::size_t cases = route.places.size();
  const detail::MemoryBudget& memory = context_.memory;
  Search* search = find(route.target);
  if (search == nullptr && cases >= policy::kFewestCasesToKeepSearch &&
      kept_.size() < policy::kMostKeptSearches &&
      static_cast<double>(memory.used()) <
          static_cast<double>(memory.limit()) * policy::kKeptSearchMemoryShare) {
    std::unique_ptr<Search> opened = open(route.target, context_);
    search = opened.get();
    const std::lock_guard lock(mutex_);
    if (opened) kept_.emplace(route.target, std::move(opened));
  }
  if (search != nullptr && cases > most_cases_) {
    busiest_ = search;
    most_cases_ = cases;
  }
  return search;
}

/// Returns whether that freed any memory.
bool SearchPool::release_all_but(const Search* needed) {
  bool has_freed = false;
  for (const auto& [target, search] : kept_) {
    if (search.get() != needed && search->solver.release()) has_freed = true;
  }
  return has_freed;
}

void SearchPool::solve(std::span<const Route> routes, std::size_t cases, double to_come,
                       Answers& answers, const detail::EarlyAnswers& early) {
  Round(*this, routes, cases, early).run(to_come, answers);
}

bool SearchPool::is_settled(std::span<const Route> routes) const {
  return std::ranges::all_of(routes, [&](const Route& route) {
    const Search* search = find(route.target);
    return search != nullptr && search->solver.is_settled();
  });
}

void SearchPool::look_up(std::span<const Route> routes, std::size_t cases, Answers& answers) const {
  std::vector<PlacedAnswers> parts;
  std::vector<Word> scratch;
  for (const Route& route : routes) {
    const Search& search = *find(route.target);
    search.solver.look_up(search.space->own_keys(route.keys, scratch),
                          parts.emplace_back(PlacedAnswers{route.places}).answers);
  }
  combine(parts, cases, question_, answers);
}

Method SearchPool::method() const {
  const Search* busiest = busiest_;
  return busiest != nullptr ? busiest->solver.method() : Method::hashed;
}

}  // namespace strata::puzzles
