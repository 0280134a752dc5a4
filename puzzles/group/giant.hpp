#pragma once

#include "puzzles/group/budget.hpp"
#include "puzzles/group/factor.hpp"

namespace strata::puzzles {

/// Looks for a proof that the group is its whole parity bound: that it can make any even
/// permutation of each orbit, and any twists that sum to zero. False means only that no proof was
/// found.
bool prove_giant(const Factor& factor, ProofBudget& budget);

}  // namespace strata::puzzles
