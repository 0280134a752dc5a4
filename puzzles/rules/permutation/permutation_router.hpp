// Routes the cases of a model: lone states, pairs, and pairs whose end has wildcards.
#pragma once

#include <memory>

#include "engine/core/context.hpp"
#include "puzzles/model/model.hpp"
#include "puzzles/rules/router.hpp"
#include "puzzles/rules/solve_settings.hpp"

namespace strata::puzzles {

/// Keeps a reference to the model.
std::unique_ptr<Router> permutation_router(const Model& model, const SolveSettings& settings,
                                           const detail::Context& context);

}  // namespace strata::puzzles
