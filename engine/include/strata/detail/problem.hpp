// One case of a puzzle whose goal is a test, with its type erased. Not a public interface.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "strata/detail/space.hpp"

namespace strata::detail {

/// It is asked for predecessors only if `longest_undo` is 1.
class Problem : public Graph {
 public:
  virtual const Word* start() const = 0;
  virtual bool is_goal(const Word* state) const = 0;
  /// The successors of a state that the move `last` has led to. It may leave out a move if
  /// the two have the effect of a shorter path, or of an earlier one in move order.
  virtual void successors_after(MoveId /*last*/, const Word* state, Neighbours& out) const {
    neighbours(state, Direction::forward, out);
  }
  /// A guess, which only the first layer and the size of tasks depend on.
  double degree() const override { return 6; }
};

/// Makes the case at this place in a batch. Called from many threads.
using ProblemMaker = std::function<std::unique_ptr<Problem>(std::size_t place)>;

}  // namespace strata::detail
