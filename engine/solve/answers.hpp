#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/tables/depth_map.hpp"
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

/// What is asked about every case.
struct Question : Options {
  bool paths = true;

  /// For a case that has no path, or none within the limit.
  Verdict no_path() const { return {max_depth ? Status::beyond_limit : Status::unreachable}; }
  /// For a case at this depth, which may be `kOutside`.
  Verdict at(std::uint32_t depth) const {
    return depth > max_depth.value_or(kOutside) || depth == kOutside
               ? no_path()
               : Verdict{Status::solved, depth};
  }
};

/// Later answers to some of a batch's cases.
struct Amendment {
  std::vector<std::uint32_t> cases;
  Answers answers;
};

void amend(Answers& answers, std::span<const Amendment> amendments);

}  // namespace strata::detail
