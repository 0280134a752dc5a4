// The `goal` of a TOML definition, which also gives the slots, the labels and a board's shape.
#pragma once

#include "puzzles/definitions/toml/toml_value.hpp"
#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// A model with one set and no moves; with a grid if `is_board`. Throws LineFault.
Model read_toml_goal(const TomlValue& goal, bool is_board);

}  // namespace strata::puzzles
