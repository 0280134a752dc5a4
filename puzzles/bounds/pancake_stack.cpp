#include "puzzles/bounds/pancake_stack.hpp"

#include <algorithm>
#include <numeric>

namespace strata::puzzles {
namespace {

/// How many pancakes the move flips, if that is all that it does.
std::optional<std::size_t> flip_size(const PancakeStack& stack, const Move& move) {
  const std::vector<Slot>& slots = stack.slots;
  const auto is_still = [&](Slot slot) {
    return move.takes[slot] == slot && move.twists[slot] == 0;
  };
  std::size_t size = slots.size();
  while (size > 0 && is_still(slots[size - 1])) --size;
  for (std::size_t i = 0; i < size; ++i) {
    const bool is_turned = move.twists[slots[i]] == 1;
    if (move.takes[slots[i]] != slots[size - 1 - i] || is_turned != stack.is_burnt) return {};
  }
  return size;
}

/// The stack that has its top at one end of the slots, if every move flips it.
std::optional<PancakeStack> stack_of(const Model& model, bool top_is_last) {
  PancakeStack stack{std::vector<Slot>(model.slots()), model.sets[0].twists == 2,
                     std::vector(model.slots() + 1, PancakeStack::kNoFlip)};
  std::iota(stack.slots.begin(), stack.slots.end(), Slot{0});
  if (top_is_last) std::ranges::reverse(stack.slots);
  for (MoveId id = 0; id < model.moves.size(); ++id) {
    const std::optional<std::size_t> size = flip_size(stack, model.moves[id]);
    if (!size) return std::nullopt;
    if (*size == 0 || stack.flip_of[*size] != PancakeStack::kNoFlip) continue;
    stack.flip_of[*size] = id;
    stack.sizes.push_back(*size);
  }
  return stack;
}

}  // namespace

bool is_row_of_different_pieces(const Model& model) {
  const PieceSet& set = model.sets[0];
  return model.sets.size() == 1 && set.twists <= 2 && moves_are_always_legal(model) &&
         !ignores_a_twist(model, set) && pieces_all_differ(model, model.goal);
}

std::optional<PancakeStack> PancakeStack::of(const Model& model) {
  if (!is_row_of_different_pieces(model)) return std::nullopt;
  std::optional<PancakeStack> stack = stack_of(model, false);
  if (!stack) stack = stack_of(model, true);
  if (!stack) return std::nullopt;
  stack->homes.resize(model.labels.size());
  for (unsigned place = 0; place < model.slots(); ++place) {
    const Cell cell = model.goal[stack->slots[place]];
    stack->homes[cell.label] = place << (stack->is_burnt ? 1 : 0) | cell.twist;
  }
  return stack;
}

}  // namespace strata::puzzles
