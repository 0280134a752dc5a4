// Looks for short words that cycle three pieces and move nothing else.
//
// A commutator moves only what lies near the overlap of its two parts, and a power drops the cycles
// whose lengths divide it. So words that move little are bred from others by those two means.
#pragma once

#include <vector>

#include "engine/core/context.hpp"
#include "puzzles/group/action.hpp"
#include "puzzles/group/quotient.hpp"

namespace strata::puzzles {

struct ThreeCycle {
  Letters word;
  /// What it does to one point of each piece.
  Triple points;
};

struct CycledOrbit {
  Cells cells;
  /// The cheapest comes first.
  std::vector<ThreeCycle> cycles;
};

/// The orbits whose 3-cycles are about the cheapest that it finds. The others may have cheaper ones
/// once these orbits are set aside. Empty if it finds none.
std::vector<CycledOrbit> find_three_cycles(const Action& action, const detail::Stop& stop);

}  // namespace strata::puzzles
