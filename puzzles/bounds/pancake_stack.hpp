// A model whose moves each reverse the top of a stack of different pancakes.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "puzzles/encoding/key_codec.hpp"
#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// One set of pieces that all differ, with at most two sides, and moves that are always legal.
bool is_row_of_different_pieces(const Model& model);

struct PancakeStack {
  static constexpr MoveId kNoFlip = ~MoveId{0};

  /// Empty unless the model is such a stack, with its top at either end of the slots.
  static std::optional<PancakeStack> of(const Model& model);

  /// Writes a state's pancakes from the top down, and then the plate. A pancake is its place in the
  /// goal. A burnt one is twice that, plus one if it is upside down.
  template <class Pancake>
  void read(const KeyCodec& codec, const Word* state, Pancake* pancakes) const {
    for (const Slot slot : slots) {
      const Cell cell = codec.fields()[slot].cell_in(state);
      *pancakes++ = static_cast<Pancake>(homes[cell.label] ^ cell.twist);
    }
    *pancakes = static_cast<Pancake>(slots.size() << (is_burnt ? 1 : 0));
  }

  /// From the top down.
  std::vector<Slot> slots;
  bool is_burnt = false;
  /// The first move that flips so many pancakes, and the sizes of the flips in move order.
  std::vector<MoveId> flip_of;
  std::vector<std::size_t> sizes;
  /// The pancake that each label is, when it is untwisted.
  std::vector<unsigned> homes;
};

/// What belongs under a pancake: either neighbour, or the one that its lower side faces. `turn` is
/// 1 for burnt pancakes and 0 for others.
inline std::array<unsigned, 2> fits_under(unsigned turn, unsigned upper) {
  if (turn == 0) return {upper - 1, upper + 1};
  return {(upper & 1) != 0 ? upper - 2 : upper + 2, ~0U};
}

/// 1 if the two do not belong together, and else 0.
inline unsigned pancake_gap(unsigned turn, unsigned upper, unsigned lower) {
  const auto [one, other] = fits_under(turn, upper);
  return static_cast<unsigned>(lower != one) & static_cast<unsigned>(lower != other);
}

}  // namespace strata::puzzles
