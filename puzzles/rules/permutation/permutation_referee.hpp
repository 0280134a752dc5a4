#pragma once

#include <memory>

#include "puzzles/rules/rules.hpp"

namespace strata::puzzles {

/// Keeps a reference to the model.
std::unique_ptr<Referee> permutation_referee(const Model& model);

}  // namespace strata::puzzles
