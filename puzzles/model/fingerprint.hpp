#pragma once

#include <cstdint>

#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// A hash of what the model means with `root` as its goal, unless it has several, for files that
/// must not be taken for another puzzle's. Names and the board's shape are no part of it. It is the
/// same on every CPU.
std::uint64_t fingerprint(const Model& model, const State& root);

}  // namespace strata::puzzles
