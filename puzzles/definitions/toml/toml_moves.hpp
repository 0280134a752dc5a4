// The three ways in which a TOML definition gives its moves. All of them throw LineFault.
#pragma once

#include "puzzles/definitions/toml/toml_nodes.hpp"
#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// The `[[move]]` tables. With `inverses`, X' follows each move X that does not undo itself.
void add_toml_permutations(Model& model, const toml::node& moves, bool inverses);
void add_toml_jumps(Model& model, const toml::node& jumps);
void add_toml_edges(Model& model, const toml::node& edges);

}  // namespace strata::puzzles
