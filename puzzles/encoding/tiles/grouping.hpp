// Which pieces of a model go into lanes, and how the rest are coloured to pick a tile.
#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "puzzles/encoding/indexings.hpp"

namespace strata::puzzles {

/// The first group's orders are a lane, and the others' number the rows.
inline constexpr std::size_t kOrderedGroups = 3;

/// Names in stored files, for all rows and for half of them.
inline constexpr std::string_view kLaneLayout = "lanes-1";
inline constexpr std::string_view kEvenLaneLayout = "even-lanes-1";

struct Grouping {
  /// The slots that hold the groups, in ascending order.
  std::vector<Slot> slots;
  /// The labels of each colour. The first `kOrderedGroups` colours are groups of up to five
  /// different pieces, or of none. Every other colour is one label.
  std::vector<std::vector<LabelId>> colours;
  std::vector<std::size_t> counts;
  /// How many ways the twists and the other components could lie, at most.
  double rest_bound = 1;
  /// The group whose order is odd or even as all else demands, and so needs only half of its rows.
  /// 0 for none.
  std::size_t halved = 0;
  /// If a group is halved: for each slot, whether a hole there counts as a swap.
  std::vector<bool> hole_sides;
};

/// Returns the grouping, or the reason why the model has no lanes.
std::variant<Grouping, std::string> group_pieces(const ModelSpace& space);

}  // namespace strata::puzzles
