// Puzzles that their model describes in full: each move permutes the slots.
#pragma once

#include <memory>

#include "puzzles/rules/rules.hpp"

namespace strata::puzzles {

const std::shared_ptr<const Rules>& permutation_rules();

/// Routes lone states, pairs, and pairs whose end has wildcards.
std::unique_ptr<Router> permutation_router(const Model& model, const SolveSettings& settings,
                                           const detail::Context& context);
std::unique_ptr<Referee> permutation_referee(const Model& model);

}  // namespace strata::puzzles
