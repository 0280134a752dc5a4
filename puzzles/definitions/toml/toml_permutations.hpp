// The `[[move]]` tables of a TOML definition, each with `takes` or `cycles`.
#pragma once

#include "puzzles/definitions/toml/toml_value.hpp"
#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// With `inverses`, X' follows each move X that does not undo itself. Throws LineFault.
void add_toml_permutations(Model& model, const TomlValue& moves, bool inverses);

}  // namespace strata::puzzles
