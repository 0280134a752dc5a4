// One board of blocks, in the engine's terms.
#pragma once

#include <memory>

#include "puzzles/rules/blocks/block_case.hpp"
#include "strata/detail/space.hpp"

namespace strata::puzzles {

class BlockProblem : public detail::Graph {
 public:
  virtual const detail::Word* start() const = 0;
  virtual bool is_goal(const detail::Word* state) const = 0;
  /// A guess, which only the first layer and the size of tasks depend on.
  double degree() const final { return 6; }
  /// Blocks that are alike take their letters in reading order.
  virtual State board_of(const detail::Word* state) const = 0;
};

std::unique_ptr<BlockProblem> block_problem(const Model& model, const BlockVariant& variant,
                                            const BlockCase& blocks);

}  // namespace strata::puzzles
