// One board of blocks, in the engine's terms.
#pragma once

#include <memory>

#include "puzzles/blocks/block_case.hpp"
#include "puzzles/encoding/packed_cases.hpp"
#include "strata/detail/problem.hpp"

namespace strata::puzzles {

class BlockProblem : public detail::Problem {
 public:
  /// Blocks that are alike take their letters in reading order.
  virtual State board_of(const detail::Word* state) const = 0;
};

std::unique_ptr<BlockProblem> block_problem(const Model& model, const BlockCase& blocks);
/// For a case that the reader has passed.
std::unique_ptr<BlockProblem> block_problem(const Model& model, const KeyCodec& codec,
                                            const CaseEnds& ends);

}  // namespace strata::puzzles
