// A space's heuristics from the weakest to the strongest, of which one is built at a time.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "engine/search/heuristic.hpp"
#include "engine/tables/table_cache.hpp"

namespace strata::detail {

class HeuristicLadder {
 public:
  /// Builds nothing. No rung will need more than `room` bytes.
  HeuristicLadder(const Space& space, TableCache cache, double room);
  HeuristicLadder(const HeuristicLadder&) = delete;
  HeuristicLadder& operator=(const HeuristicLadder&) = delete;

  /// Null until one is built.
  const Heuristic* heuristic() const { return heuristic_.get(); }
  double node_nanoseconds() const { return offers_[next_ - 1].node_nanoseconds; }
  /// How often the heuristic has been replaced.
  std::uint32_t rung() const { return rung_; }
  /// Null at the top.
  const HeuristicOffer* next() const { return next_ < offers_.size() ? &offers_[next_] : nullptr; }

  /// How many times larger the top rung's tables are than the present ones.
  double growth_to_top() const {
    return (offers_.back().bytes + 1) / (offers_[next_ - 1].bytes + 1);
  }

  void drop() { heuristic_.reset(); }
  /// If the next one runs out of memory, the last one becomes the next, and the top.
  void climb(const Context& context);

 private:
  void skip_rungs_that_gain_nothing();

  TableCache cache_;
  std::vector<HeuristicOffer> offers_;
  std::size_t next_ = 0;
  std::uint32_t rung_ = 0;
  std::unique_ptr<Heuristic> heuristic_;
};

}  // namespace strata::detail
