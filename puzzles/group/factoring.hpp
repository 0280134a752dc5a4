// Splits the group of some moves into factors that move independently.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "puzzles/group/factor.hpp"
#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// How one slot of a factor stands for a slot of the model.
///
/// Some of a piece's twist may follow from where it is, as on the wing edges of a 4x4x4 cube. With
/// `offset` taken off, moves turn pieces only by multiples of `step`, and a factor counts those.
struct FactorPlace {
  Slot slot = 0;
  /// Numbered across all factors.
  std::uint16_t orbit = 0;
  std::uint8_t offset = 0;
  std::uint8_t step = 1;
};

struct Factoring {
  std::vector<Factor> factors;
  /// The slots of each factor in turn.
  std::vector<FactorPlace> places;
  /// Slots that look as they do in the goal, whatever the moves.
  std::vector<Slot> constant_slots;
};

/// Takes every move as always legal, and keeps a reference to the moves. The orbits' notes on their
/// pieces are left for the caller.
Factoring factorise(const Model& model, const State& goal, std::span<const Move> moves);

}  // namespace strata::puzzles
