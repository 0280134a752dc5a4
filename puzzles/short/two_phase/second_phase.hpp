// Finishes a state within the subgroup.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/search/answers.hpp"
#include "puzzles/short/two_phase/ball_filter.hpp"
#include "puzzles/short/two_phase/exact_phase.hpp"

namespace strata::puzzles {

/// A walk into the ball, and plain IDA* from there. Beyond the ball's reach it is IDA* all the way.
class SecondPhaseSearch {
 public:
  /// Keeps references to all three.
  SecondPhaseSearch(const ExactPhase& phase, const BallFilter& ball, const detail::Context& context)
      : phase_(phase), ball_(ball), context_(context) {}

  /// A shortest path, in the subgroup's own numbering of moves, if it has at most `most`
  /// moves and is found within this work.
  std::optional<detail::Path> solve(const Place* places, std::uint32_t most, double nanoseconds);
  /// The work of all its searches so far.
  double nanoseconds() const;

 private:
  /// Any path of at most `most` moves.
  std::optional<detail::Path> through_ball(const Place* places, std::uint32_t most);
  /// A shortest path, if none has fewer than `least` moves.
  std::optional<detail::Path> deepen(const Place* places, std::uint32_t least, std::uint32_t most);
  bool descend(const PhaseValues& values, MovePruning::History history, std::uint32_t left);

  const ExactPhase& phase_;
  const BallFilter& ball_;
  const detail::Context& context_;
  std::vector<BallFilter::Step> steps_;
  /// Backwards.
  detail::Path path_;
  std::uint64_t look_ups_ = 0;
  std::uint64_t nodes_ = 0;
  double last_node_ = 0;
};

}  // namespace strata::puzzles
