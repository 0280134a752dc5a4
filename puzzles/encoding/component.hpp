#pragma once

#include <cstddef>
#include <vector>

#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// Slots that the moves connect, and the pieces that one state has in them.
struct Component {
  std::vector<Slot> slots;
  /// In ascending order, and how many there are of each.
  std::vector<LabelId> labels;
  std::vector<std::size_t> counts;
  /// 1 if its pieces are never twisted.
  unsigned twists = 1;

  double twistings() const;
};

std::vector<Component> components_of(const Model& model, const State& state);

/// There are only slides, and they take a single hole to and fro between two classes of slots.
bool hole_alternates(const Model& model, const State& state);

}  // namespace strata::puzzles
