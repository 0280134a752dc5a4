// The `goal` of a TOML definition, which also gives the slots, the labels and a board's shape.
#pragma once

#include "puzzles/definitions/toml/toml_nodes.hpp"
#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// A model with one set and no moves; with a grid if `is_board`. Throws LineFault.
Model read_toml_goal(const toml::node& goal, bool is_board);

}  // namespace strata::puzzles
