// What a model of blocks has in place of moves and goals. puzzles/blocks plays by these rules.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "puzzles/model/model.hpp"
#include "strata/load_options.hpp"

namespace strata::puzzles {

struct BlockRules {
  enum class Goal : std::uint8_t { as_drawn, red_car_at_right_edge, square_at_bottom };

  /// The blocks are cars, which move only along their length.
  bool lengthwise = false;
  Metric metric = Metric::step;
  Goal goal = Goal::as_drawn;
  std::vector<State> drawings;
  char wall = '-';
  /// Ways to write `.`, besides those of every puzzle.
  std::string_view empty_aliases;
};

}  // namespace strata::puzzles
