// Which pieces of a model go into lanes, and how the rest are coloured to pick a tile.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "puzzles/encoding/component.hpp"

namespace strata::puzzles {

/// The first group's orders are a lane, and the others' number the rows.
inline constexpr std::size_t kOrderedGroups = 3;

struct Grouping {
  /// The slots that hold the groups, in ascending order.
  std::vector<Slot> slots;
  /// The labels of each colour. The first `kOrderedGroups` colours are groups of up to five
  /// different pieces, or of none. Every other colour is one label.
  std::vector<std::vector<LabelId>> colours;
  std::vector<std::size_t> counts;
  /// How many ways the twists and the other components could lie, at most.
  double rest_bound = 1;
};

/// Or the reason why the model has no lanes.
std::variant<Grouping, std::string> group_pieces(const ModelSpace& space);

}  // namespace strata::puzzles
