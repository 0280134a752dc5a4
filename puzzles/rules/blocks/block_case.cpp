#include "puzzles/rules/blocks/block_case.hpp"

#include <algorithm>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "puzzles/model/input_error.hpp"

namespace strata::puzzles {
namespace {

std::string block_name(const Model& model, const BlockVariant& variant, LabelId label) {
  return fmt::format("{} '{}'", variant.lengthwise ? "car" : "block", model.labels[label].name);
}

void check_block(const Model& model, const BlockVariant& variant, const BoardMasks<Squares>& masks,
                 const Block& block) {
  const unsigned anchor = block.anchor();
  const auto refuse_block = [&](const std::string& cause) {
    throw InputError(block_name(model, variant, block.label) + ' ' + cause);
  };
  if (const Squares apart = block.squares ^ masks.flood(Squares{1} << anchor, block.squares)) {
    refuse_block(fmt::format("is in two places, at {} and at {}: give each block its own letter",
                             square_name(*model.grid, anchor),
                             square_name(*model.grid, first_square(apart))));
  }
  if (!variant.lengthwise) return;
  if (block.shape == 1) refuse_block("has only one square, so it has no length to move along");
  if ((block.squares & ~masks.row_of(anchor)) != 0 &&
      (block.squares & ~masks.column_of(anchor)) != 0) {
    refuse_block("is bent: a car lies in one row or one column");
  }
}

std::size_t name_block(const Model& model, const BlockVariant& variant, BlockCase& found,
                       LabelId label) {
  const auto block = std::ranges::find(found.blocks, label, &Block::label);
  if (block == found.blocks.end()) {
    throw InputError(
        fmt::format("there is no {}, which the goal names", block_name(model, variant, label)));
  }
  block->is_named = true;
  return block - found.blocks.begin();
}

void add_drawn_goal(const Model& model, const BlockVariant& variant, const State& drawing,
                    BlockCase& found) {
  for (std::size_t square = 0; square < drawing.size(); ++square) {
    if (drawing[square].label != kWall || (found.walls >> square & 1) != 0) continue;
    throw InputError(fmt::format("the goal has '{}' at {}, so the board must too", variant.wall,
                                 square_name(*model.grid, square)));
  }
  std::vector<BlockCase::Target>& targets = found.goals.emplace_back();
  for (const Block& wanted : find_blocks(model, variant, drawing)) {
    targets.push_back({name_block(model, variant, found, wanted.label), wanted.anchor()});
    if (found.blocks[targets.back().block].shape == wanted.shape) continue;
    throw InputError(block_name(model, variant, wanted.label) + " has another shape in the goal");
  }
}

void add_right_edge(const Model& model, const BlockVariant& variant, BlockCase& found) {
  const BoardMasks<Squares> masks(*model.grid);
  const Block* red = find_red_car(model, found.blocks);
  if (red == nullptr) {
    throw InputError(
        "no car lies along the third row, so there is none to free: draw another goal with --goal");
  }
  unsigned shift = 0;
  while ((red->squares << shift & masks.right_edge) == 0) ++shift;
  found.goals.push_back({{name_block(model, variant, found, red->label), red->anchor() + shift}});
}

void add_square_at_bottom(const Model& model, const BlockVariant& variant, BlockCase& found) {
  const Block wanted = find_blocks(model, variant, model.goal).front();
  const auto block = std::ranges::find(found.blocks, wanted.shape, &Block::shape);
  if (block == found.blocks.end()) throw InputError("there is no 2x2 block to bring to the bottom");
  found.goals.push_back(
      {{static_cast<std::size_t>(block - found.blocks.begin()), wanted.anchor()}});
}

}  // namespace

std::vector<Block> find_blocks(const Model& model, const BlockVariant& variant,
                               const State& board) {
  std::vector<Block> blocks;
  for (std::size_t square = 0; square < board.size(); ++square) {
    const LabelId label = board[square].label;
    if (label < kLetterA) continue;
    const auto known = std::ranges::find(blocks, label, &Block::label);
    (known != blocks.end() ? *known : blocks.emplace_back(Block{label})).squares |= Squares{1}
                                                                                    << square;
  }
  const BoardMasks<Squares> masks(*model.grid);
  for (Block& block : blocks) {
    block.shape = block.squares >> (block.anchor() - block.anchor() % masks.columns);
    while ((block.shape & masks.left_edge) == 0) block.shape >>= 1;
    check_block(model, variant, masks, block);
  }
  return blocks;
}

const Block* find_red_car(const Model& model, std::span<const Block> cars) {
  constexpr unsigned kExitRow = 2;
  // The letters that collections give the red car, with the surest last.
  constexpr std::string_view kRedLetters = "ArRX";
  const BoardMasks<Squares> masks(*model.grid);
  const auto redness = [&](const Block& car) {
    const std::size_t place = kRedLetters.find(model.labels[car.label].name);
    return place == std::string_view::npos ? 0 : place + 1;
  };
  const Block* red = nullptr;
  for (const Block& car : cars) {
    if ((car.squares & ~masks.row_of(kExitRow * masks.columns)) != 0) continue;
    if (red == nullptr || redness(car) >= redness(*red)) red = &car;
  }
  return red;
}

BlockCase BlockCase::of_board(const Model& model, const BlockVariant& variant, const State& board) {
  Squares walls = 0;
  for (std::size_t square = 0; square < board.size(); ++square) {
    if (board[square].label == kAnySquare) throw InputError("only a goal may hold '?'");
    if (board[square].label == kWall) walls |= Squares{1} << square;
  }
  return {walls, find_blocks(model, variant, board)};
}

BlockCase BlockCase::with_goals(const Model& model, const BlockVariant& variant, const State& board,
                                const State& end) {
  BlockCase found = of_board(model, variant, board);
  if (!end.empty()) {
    add_drawn_goal(model, variant, end, found);
  } else if (variant.goal == BlockVariant::Goal::red_car_at_right_edge) {
    add_right_edge(model, variant, found);
  } else if (variant.goal == BlockVariant::Goal::square_at_bottom) {
    add_square_at_bottom(model, variant, found);
  } else {
    for (const State& drawing : variant.drawings) add_drawn_goal(model, variant, drawing, found);
  }
  return found;
}

}  // namespace strata::puzzles
