// A space's heuristics from the weakest to the strongest, of which one is built at a time.
#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "engine/core/context.hpp"
#include "engine/search/heuristic.hpp"
#include "engine/tables/table_cache.hpp"

namespace strata::detail {

/// Times are nanoseconds on one core.
class HeuristicLadder {
 public:
  /// Builds nothing. No rung will need more than `room` bytes.
  HeuristicLadder(std::vector<HeuristicOffer> offers, TableCache cache, double room);
  HeuristicLadder(const HeuristicLadder&) = delete;
  HeuristicLadder& operator=(const HeuristicLadder&) = delete;

  /// Adds the rungs that are slow to list, if it has not yet.
  void list_all(const Stop& stop);
  bool is_all_listed() const { return !list_more_; }

  /// Null until one is built.
  const Heuristic* heuristic() const { return heuristic_.get(); }
  double node_nanoseconds() const { return offers_[present_].node_nanoseconds; }
  /// How often the heuristic has been replaced.
  std::uint32_t rung() const { return rung_; }
  /// How many times larger the top rung's tables are than the present ones, or else how many times
  /// faster it is, if it says.
  double growth_to_top() const;

  struct Climb {
    /// Null at the top.
    const HeuristicOffer* offer = nullptr;
    /// The least work on the present rung that any higher one would repay.
    double break_even = HUGE_VAL;
  };
  /// The rung on which this much work of the present one would cost least, among those that are
  /// built within `most`. With no heuristic, it is the first whatever it costs.
  Climb best_climb(double work, double most) const;

  /// The heuristic reads a file that somebody waits to change, so it must be dropped.
  bool is_recalled() const { return cache_.is_recalled(); }
  /// Leaves it with no heuristic. The old one is freed when the result is.
  std::unique_ptr<Heuristic> drop() { return std::move(heuristic_); }
  /// If it runs out of memory, the rung below it becomes the top, and there is no heuristic.
  void climb(const HeuristicOffer& offer, const Context& context);

 private:
  void add(std::vector<HeuristicOffer> offers);
  void skip_rungs_that_gain_nothing();

  TableCache cache_;
  double room_;
  std::vector<HeuristicOffer> offers_;
  decltype(HeuristicOffer::list_more) list_more_;
  /// The rung that is built, or else the one to build first.
  std::size_t present_ = 0;
  std::uint32_t rung_ = 0;
  std::unique_ptr<Heuristic> heuristic_;
};

}  // namespace strata::detail
