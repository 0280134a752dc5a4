// Groups of permutations with twists.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include <gmpxx.h>

#include "puzzles/model/permutation.hpp"

namespace strata::puzzles {

/// An element of a group: one origin for each slot.
using Rearrangement = std::vector<Origin>;

/// A run of slots, any of which the group can take to any other.
struct SlotOrbit {
  std::size_t first_slot = 0;
  std::size_t slots = 0;
  unsigned twists = 1;
  /// Two pieces here look alike, so swapping them changes no state.
  bool has_identical_pieces = false;
  /// A piece here looks the same however it is turned.
  bool has_ignored_twist = false;

  std::size_t end() const { return first_slot + slots; }
};

/// A part of a puzzle that moves independently of the rest, with its slots numbered from 0.
struct Factor {
  std::vector<SlotOrbit> orbits;
  std::size_t generators = 0;
  /// A generator is made when it is asked for, since all together would outweigh the model.
  std::function<Rearrangement(std::size_t number)> generator;

  std::size_t slots() const { return orbits.back().end(); }
};

inline Rearrangement identity_rearrangement(std::size_t slots) {
  Rearrangement identity(slots);
  for (Slot slot = 0; Origin & origin : identity) origin.slot = slot++;
  return identity;
}

/// In how many ways pieces can fill as many slots, if they come in groups of `alike` identical
/// ones, and `twisted` of them show one of `twists` turns. Built from factorials and a power, as
/// one product for each slot would take quadratic time.
inline mpz_class count_arrangements(std::span<const std::size_t> alike, unsigned twists,
                                    std::size_t twisted) {
  std::size_t slots = 0;
  mpz_class repeats = 1;
  for (const std::size_t pieces : alike) {
    slots += pieces;
    if (pieces > 1) repeats *= mpz_class::factorial(pieces);
  }
  mpz_class turns;
  mpz_ui_pow_ui(turns.get_mpz_t(), twists, twisted);
  return mpz_class::factorial(slots) / repeats * turns;
}

}  // namespace strata::puzzles
