#pragma once

#include <cstdint>
#include <vector>

#include "strata/detail/space.hpp"
#include "strata/options.hpp"

namespace strata::detail {

struct Verdict {
  Status status = Status::solved;
  /// Zero unless the case is solved.
  std::uint32_t distance = 0;
};

/// One verdict for each case, in order.
struct Answers {
  std::vector<Verdict> verdicts;
  /// If paths were wanted: the first shortest path of each case, one after another.
  std::vector<MoveId> moves;
};

}  // namespace strata::detail
