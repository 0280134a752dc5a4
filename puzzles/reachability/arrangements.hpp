#pragma once

#include <cstddef>
#include <span>

#include <gmpxx.h>

namespace strata::puzzles {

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
