// Short paths, each with a proved lower bound.
//
// A case's answer must not depend on the others, on threads or on the machine. So this strategy
// shares nothing with the rest of the plan, and sizes its ball and its tables by the effort alone.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/plan/batch.hpp"
#include "engine/plan/strategy.hpp"
#include "engine/search/heuristic.hpp"
#include "engine/search/path_finder.hpp"
#include "engine/tables/table_cache.hpp"

namespace strata::detail {

class ShortStrategy final : public Strategy {
 public:
  /// It goes on only if short paths are wanted, and the space is too large to solve whole.
  Quote quote(const Batch& batch, double rent) override;
  /// Decides every open case.
  void run(Batch& batch, double budget) override;

  /// Frees its tables, and returns whether it had any.
  bool release();

 private:
  class Round;

  /// What the exact searches of one level of effort share.
  struct ExactTools {
    double effort = 0;
    std::unique_ptr<BallMap> ball;
    const HeuristicOffer* offer = nullptr;
    std::shared_ptr<const Heuristic> heuristic;
  };

  void run_rounds(Batch& batch, std::span<std::optional<Path>> paths);
  void run_round(Batch& batch, const ExactTools& tools, double effort,
                 std::span<std::optional<Path>> paths) const;
  std::optional<CaseAnswer> try_case(const Batch& batch, const ExactTools& tools, double effort,
                                     OpenCase& open, std::optional<Path>& path,
                                     std::size_t cases_waiting) const;
  ExactTools tools_for(const Batch& batch, double effort, const ExactTools& weaker);

  std::optional<bool> is_needed_;
  std::shared_ptr<const PathFinder> finder_;
  /// Keeps nothing, since a cached table would change what the effort buys.
  TableCache no_cache_;
  std::optional<std::vector<HeuristicOffer>> offers_;
  /// Those of the first round, which every batch has.
  ExactTools first_tools_;
};

}  // namespace strata::detail
