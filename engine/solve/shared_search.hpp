// What the batches of one solver share, and its actions work on.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>

#include "engine/solve/cost_model.hpp"
#include "engine/solve/ida/heuristic_ladder.hpp"
#include "engine/tables/ball_map.hpp"

namespace strata::detail {

struct SharedSearch {
  bool fits_in_ball(double states) const {
    return Ball::bytes_for(space.graph().width(), states) <= static_cast<double>(most_ball_bytes);
  }
  double next_ball_size() const {
    return static_cast<double>(map->ball().size()) + map->ball().expected_next_layer();
  }
  bool ball_can_grow() const { return map && !ball_is_stuck && fits_in_ball(next_ball_size()); }
  /// What a table could have, in the ball's place.
  double room() const {
    return static_cast<double>(context.memory.left() + (map ? map->ball().bytes() : 0));
  }

  const Space& space;
  Question question;
  Context context;
  CostModel costs{space, question};

  /// The ball round the root. Null before the first search, and once a table takes its place.
  std::unique_ptr<BallMap> map;
  std::uint64_t most_ball_bytes = 0;
  bool ball_is_stuck = false;

  /// For IDA*, once it has been considered.
  std::optional<HeuristicLadder> ladder;
  double ida_nanoseconds = 0;
  /// The mean of the limits that the latest cases reached.
  std::uint32_t ida_depth = 0;
  std::uint64_t ida_cases_done = 0;
  /// Since its progress and early answers were last passed on.
  Stopwatch since_shown;

  /// The map that decides every case, once there is one.
  std::unique_ptr<DepthMap> final_map;
  /// What has answered most of the cases.
  std::atomic<Method> method = Method::hashed;
};

}  // namespace strata::detail
