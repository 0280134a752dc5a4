// A model as a plain permutation puzzle. A slot has one sticker for each way that its piece can be
// twisted, so a move only permutes stickers. Without twists, the stickers are the slots.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "puzzles/model/model.hpp"

namespace strata::puzzles {

using Sticker = std::uint32_t;

class Stickers {
 public:
  explicit Stickers(const Model& model);

  std::size_t size() const { return slots_.size(); }
  Slot slot_of(Sticker sticker) const { return slots_[sticker]; }
  /// A slot's stickers are `twists` in a row, from this one.
  Sticker first(std::size_t slot) const { return firsts_[slot]; }
  unsigned twists(std::size_t slot) const { return firsts_[slot + 1] - firsts_[slot]; }
  /// Where the sticker goes when its piece is twisted.
  Sticker twisted(Sticker sticker, unsigned twist) const {
    const Slot slot = slots_[sticker];
    return first(slot) + (sticker - first(slot) + twist) % twists(slot);
  }

  /// The twist that takes the sticker to its slot's first.
  unsigned untwist(Sticker sticker) const {
    const Slot slot = slots_[sticker];
    return (first(slot + 1) - sticker) % twists(slot);
  }

  /// Where the move takes each sticker.
  std::vector<Sticker> images(const Move& move) const;
  /// For each sticker, the first that looks the same in the goal.
  const std::vector<Sticker>& goal_colours() const { return goal_colours_; }
  /// What a pattern tells apart, as in `CORNERS: 8 of 8 pieces, 8 twists; EDGES: groups of 4+8`.
  /// `colours` has, for each sticker, the first that looks the same in the pattern.
  std::string describe(std::span<const Sticker> colours) const;

 private:
  std::vector<PieceSet> sets_;
  std::vector<Sticker> firsts_{0};
  std::vector<Slot> slots_;
  std::vector<Sticker> goal_colours_;
};

/// The same for a pattern that keeps these labels: their names.
std::string describe_labels(const Model& model, std::span<const LabelId> labels);

}  // namespace strata::puzzles
