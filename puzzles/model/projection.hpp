// A model with only some of its pieces told apart.
#pragma once

#include <span>
#include <vector>

#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// Has the slots and moves of the whole puzzle, under the same numbers. A move is legal in a state
/// exactly when it is legal in the state's image, and takes that to the image of its result. So a
/// distance here is the distance to the nearest state that has the same image as the goal.
struct Projection {
  Model model;
  /// For each label of the whole puzzle, its label here.
  std::vector<LabelId> labels;

  Cell image(Cell cell) const {
    const LabelId label = labels[cell.label];
    return {label, static_cast<std::uint16_t>(cell.twist % model.labels[label].twists)};
  }
  State image(State state) const;
};

enum class OtherTwists { ignored, kept };

/// The `kept` labels stay as they are. The others become one label for each of `label_kinds`, and
/// the hole is never merged. Labels keep their order.
Projection project(const Model& model, std::span<const LabelId> kept,
                   OtherTwists twists = OtherTwists::ignored);

}  // namespace strata::puzzles
