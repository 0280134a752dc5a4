// Random walks, which reach depths that no search could hold.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/core/stop.hpp"
#include "puzzles/group/random.hpp"
#include "puzzles/model/model.hpp"

namespace strata::puzzles {

struct DepthRange {
  std::uint32_t least = 0;
  std::uint32_t most = 0;
};

/// Walks away from a goal, so that a walk's end is a case of at most its length. Keeps a reference
/// to the model. Threads may share one.
class RandomWalker {
 public:
  /// Each length of the range is equally likely. `stop` ends a long walk.
  RandomWalker(const Model& model, DepthRange lengths, detail::Stop stop);

  /// Each step is uniform over the legal moves that change the state and do not undo the last step.
  /// At a dead end the walk turns back, or stops if it cannot.
  State walk(State state, Random& random) const;

 private:
  const Model& model_;
  DepthRange lengths_;
  detail::Stop stop_;
  std::vector<Move> outward_;
};

}  // namespace strata::puzzles
