#pragma once

#include <cstddef>
#include <vector>

#include "puzzles/encoding/model_space.hpp"

namespace strata::puzzles {

/// Slots that the moves connect, and the pieces that the seeds have in them.
struct Component {
  std::vector<Slot> slots;
  /// In ascending order, and how many there are of each.
  std::vector<LabelId> labels;
  std::vector<std::size_t> counts;
  /// 1 if its pieces are never twisted.
  unsigned twists = 1;

  double twistings() const;
};

/// If the seeds differ in which pieces lie where no move can mix them, each set is one component.
std::vector<Component> components_of(const ModelSpace& space);

/// There are only slides, and they take a single hole to and fro between two classes of slots.
bool hole_alternates(const Model& model, const State& state);

}  // namespace strata::puzzles
