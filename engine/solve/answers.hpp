#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "engine/core/stop.hpp"
#include "engine/tables/depth_map.hpp"
#include "strata/detail/space.hpp"
#include "strata/options.hpp"

namespace strata::detail {

struct Verdict {
  Verdict() = default;
  Verdict(Status its_status, std::uint32_t its_distance = 0)
      : status(its_status), distance(its_distance) {}

  static Verdict undecided(Status status, std::uint32_t at_least) {
    Verdict verdict(status);
    verdict.at_least = static_cast<std::uint16_t>(std::min<std::uint32_t>(at_least, UINT16_MAX));
    return verdict;
  }
  bool is_undecided() const {
    return status == Status::out_of_memory || status == Status::timed_out ||
           status == Status::too_hard;
  }

  Status status = Status::solved;
  /// If the case is undecided, its distance is proved to be no less.
  std::uint16_t at_least = 0;
  /// Zero unless the case is solved.
  std::uint32_t distance = 0;
};

/// One verdict for each case, in order.
struct Answers {
  std::vector<Verdict> verdicts;
  /// If paths were wanted: the first shortest path of each case, one after another.
  std::vector<MoveId> moves;
};

/// Is shown the answers to a batch's first cases while later ones are still being searched, by one
/// thread at a time.
using EarlyAnswers = std::function<void(const Answers& first)>;

bool ran_out_of_memory(const Answers& answers);

/// What a solver may take beyond its time limit, once.
inline constexpr double kSetUpSeconds = 0.25;

/// What is asked about every case.
struct Question : Options {
  bool paths = true;

  double seconds_each() const { return time_limit > 0 ? *time_limit : kEndless; }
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
