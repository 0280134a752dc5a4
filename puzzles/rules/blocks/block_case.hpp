// What a board of letters means: its blocks, and where they must go. A fault throws InputError.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "puzzles/rules/blocks/blocks.hpp"
#include "puzzles/rules/blocks/squares.hpp"
#include "strata/detail/space.hpp"

namespace strata::puzzles {

struct Block {
  /// The square that names it in a move.
  unsigned anchor() const { return first_square(squares); }

  LabelId label = 0;
  Squares squares = 0;
  /// The same, pushed into the top left corner.
  Squares shape = 0;
  /// A goal asks for this block, and not for any of its shape.
  bool is_named = false;
};

/// In the order of their anchors.
std::vector<Block> find_blocks(const Model& model, const BlockVariant& variant, const State& board);

/// The car that Rush Hour frees, among those of `find_blocks`: the one along the third row. Of
/// several there it is X, or else R, r or A, or else the rightmost. Null if there is none.
const Block* find_red_car(const Model& model, std::span<const Block> cars);

struct BlockCase {
  /// Where one of the blocks, or its like if it is not named, must have its anchor.
  struct Target {
    std::size_t block;
    unsigned anchor;
  };

  /// A board with no goal, to explore.
  static BlockCase of_board(const Model& model, const BlockVariant& variant, const State& board);
  /// `end` is the drawing after an arrow, which replaces the model's goals, or is empty.
  static BlockCase with_goals(const Model& model, const BlockVariant& variant, const State& board,
                              const State& end);

  Squares walls = 0;
  std::vector<Block> blocks;
  /// It is solved when all the targets of one goal are met.
  std::vector<std::vector<Target>> goals;
};

// One board of blocks, in the engine's terms.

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
