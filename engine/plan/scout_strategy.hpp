// Gives up early on hopeless cases. A quick short path tells roughly how deep a case is, long
// before the exact searches have filled the memory and the ten minutes to find out.
#pragma once

#include <memory>
#include <optional>

#include "engine/plan/ida_strategy.hpp"
#include "engine/search/path_finder.hpp"

namespace strata::detail {

class ScoutStrategy final : public Strategy {
 public:
  ScoutStrategy(const BallStrategy& ball, IdaStrategy& ida) : ball_(ball), ida_(ida) {}

  /// Its `spent` leaves out the cases that it has given up.
  Quote quote(const Batch& batch, double rent) override;
  /// Looks at the next few cases.
  void run(Batch& batch, double budget) override;

 private:
  bool is_hopeless(const Batch& batch, OpenCase& open) const;

  const BallStrategy& ball_;
  IdaStrategy& ida_;
  /// Null if the space has none.
  std::optional<std::shared_ptr<const PathFinder>> finder_;
  double spent_ = 0;
};

}  // namespace strata::detail
