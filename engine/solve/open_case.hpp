#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/solve/answers.hpp"
#include "engine/tables/ball_map.hpp"

namespace strata::detail {

/// A case that needs a search of its own, and what has been learned about it.
struct OpenCase {
  const Word* state = nullptr;
  /// Its number in the batch.
  std::uint32_t place = 0;
  /// No path is this short or shorter.
  std::uint32_t ruled_out = 0;
  /// The ball round the case, while it is kept for the next round.
  std::unique_ptr<BallMap> own_ball;
  /// No two balls that fit in memory can decide it.
  bool is_stuck = false;

  std::optional<Verdict> verdict;
  std::vector<MoveId> path;
};

}  // namespace strata::detail
