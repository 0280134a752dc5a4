// Proofs for pieces that look the same after part of a turn. The group theory here knows only
// twists that show and twists that do not, so it works on one puzzle of each kind.
#pragma once

#include <functional>
#include <memory>

#include "puzzles/group/reachability.hpp"

namespace strata::puzzles {

/// Some label has more twists than one, and fewer than its set.
bool has_partial_twists(const Model& model);

using Prover = std::function<std::unique_ptr<Reachability>(const Model&, const State& goal)>;

/// Never exact.
std::unique_ptr<Reachability> prove_with_partial_twists(const Model& model, const State& goal,
                                                        const Prover& prove);

}  // namespace strata::puzzles
