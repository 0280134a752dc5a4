// A solution move by move, as it is drawn.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// A piece that is all the squares with its label.
struct Figure {
  LabelId label = 0;
  /// The same for figures that look alike, counting from 0.
  std::size_t shape = 0;
  /// The goal asks for it.
  bool is_wanted = false;
};

struct Step {
  /// The move that led to this state. Empty in the first step.
  std::string move;
  State state;
  /// If the board is drawn as figures, in place of a tile for each slot: the label of its walls,
  /// the figures, and the one that moved.
  std::optional<LabelId> wall;
  std::vector<Figure> figures;
  std::optional<LabelId> moved;
};

}  // namespace strata::puzzles
