// The searches of one solver, by their targets.
//
// A target that several cases share keeps its search for later batches. The others are searched
// side by side and then dropped. A search that runs out of memory is tried again with all of it.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <shared_mutex>
#include <span>

#include "engine/plan/batch_solver.hpp"
#include "puzzles/rules/router.hpp"

namespace strata::puzzles {

class SearchPool {
 public:
  /// Keeps a reference to the router. Throws std::invalid_argument for a method that does not fit.
  SearchPool(const Router& router, detail::Question question, detail::Context context);

  /// Null if the puzzle has no one search round its goals.
  detail::BatchSolver* goal_search() const;

  /// Replaces the answers to a batch of so many cases. For one thread at a time.
  void solve(std::span<const Route> routes, std::size_t cases, double to_come,
             detail::Answers& answers, const detail::EarlyAnswers& early);

  /// The searches of these routes will never grow again, so any thread may `look_up`.
  bool is_settled(std::span<const Route> routes) const;
  void look_up(std::span<const Route> routes, std::size_t cases, detail::Answers& answers) const;

  /// What has answered most of the cases so far.
  Method method() const;

 private:
  struct Search {
    Search(std::unique_ptr<TargetSpace> its_space, const SearchPool& pool, const Target& target,
           detail::Context its_context, detail::Workspace* workspace);

    std::unique_ptr<TargetSpace> space;
    detail::Context context;
    detail::BatchSolver solver;
  };
  class Round;

  std::unique_ptr<Search> open(const Target& target, const detail::Context& context,
                               detail::Workspace* workspace = nullptr) const;
  Search* find(const Target& target) const;
  Search* find_or_keep(const Route& route);
  bool release_all_but(const Search* needed);

  const Router& router_;
  detail::Question question_;
  detail::Context context_;
  /// None is ever dropped, since another thread may have been told that it is settled.
  std::map<Target, std::unique_ptr<Search>> kept_;
  mutable std::shared_mutex mutex_;
  Search* goal_ = nullptr;
  std::atomic<const Search*> busiest_ = nullptr;
  std::size_t most_cases_ = 0;
};

}  // namespace strata::puzzles
