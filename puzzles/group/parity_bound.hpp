// The bound that parities and twist sums put on a group.
//
// Each orbit has a parity and a twist sum, and these add up as moves follow one another. The
// parity bound holds every rearrangement within the orbits whose sums some moves also give. It
// contains the group, and for most puzzles it is the group: on the 3x3x3 cube it is the three
// familiar laws.
#pragma once

#include <span>
#include <vector>

#include <gmpxx.h>

#include "puzzles/group/budget.hpp"
#include "puzzles/group/factor.hpp"
#include "puzzles/group/lattice.hpp"
#include "puzzles/group/random.hpp"

namespace strata::puzzles {

class ParityBound {
 public:
  /// The bound is unfinished if the budget runs out.
  ParityBound(const Factor& factor, ProofBudget& budget);

  mpz_class order() const;

  /// Whether some member makes the same state from the goal as `element`, which is overwritten.
  bool admits(std::span<Origin> element) const;

  /// The parity bound reaches one in this many of the states that keep each piece in its orbit.
  mpz_class state_classes() const { return visible_sums_.index(); }

  /// Fills `element` with a uniform member.
  void draw(Random& random, std::span<Origin> element) const;

 private:
  std::vector<SlotOrbit> orbits_;
  Lattice move_sums_;
  /// Also holds the sums of rearrangements that leave the goal looking the same.
  Lattice visible_sums_;
};

/// Looks for a proof that the group is its whole parity bound: that it can make any even
/// permutation of each orbit, and any twists that sum to zero. False means only that no proof was
/// found.
bool prove_giant(const Factor& factor, ProofBudget& budget);

}  // namespace strata::puzzles
