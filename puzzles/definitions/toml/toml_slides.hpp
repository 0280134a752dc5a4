// Moves into a hole: `jumps` on a board and `edges` of a graph. Both throw LineFault.
#pragma once

#include "puzzles/definitions/toml/toml_value.hpp"
#include "puzzles/model/model.hpp"

namespace strata::puzzles {

void add_toml_jumps(Model& model, const TomlValue& jumps);
void add_toml_edges(Model& model, const TomlValue& edges);

}  // namespace strata::puzzles
