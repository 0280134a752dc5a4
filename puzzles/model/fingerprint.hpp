#pragma once

#include <cstdint>

#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// A hash of what the model means with `root` as its goal, unless it has several or is of blocks,
/// for files that must not be taken for another puzzle's. Names are no part of it, nor is the
/// board's shape except for blocks. It is the same on every CPU.
std::uint64_t fingerprint(const Model& model, const State& root);

}  // namespace strata::puzzles
