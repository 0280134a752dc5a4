// cubing.js's notation for a sequence of moves: `R U2'`, `(R U)3`, `[R, U]` and `[F: R]`.
#pragma once

#include <cstddef>
#include <string_view>

#include "puzzles/definitions/tws/move_names.hpp"

namespace strata::puzzles {

/// The most moves that reading the text can compose.
std::size_t alg_steps(std::string_view text);

/// The whole as one move. Throws LineFault for that line.
Move read_alg(const Model& model, std::string_view text, const MoveNames::Lookup& lookup,
              std::size_t line);

}  // namespace strata::puzzles
