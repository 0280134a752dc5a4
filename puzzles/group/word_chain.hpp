// A stabiliser chain that keeps a short word for each coset (Minkwitz, "An algorithm for solving
// the factorization problem in permutation groups", 1998).
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/core/context.hpp"
#include "puzzles/group/action.hpp"

namespace strata::puzzles {

/// Keeps a reference to the action.
class WordChain {
 public:
  WordChain(const Action& action, const detail::Context& context);

  /// Empty if the element is not in the group, or its word is too long. It tries this many ways,
  /// and at least one.
  std::optional<Letters> word_for(const Permutation& element, std::size_t tries,
                                  const detail::Stop& stop) const;

 private:
  class Builder;

  struct Coset {
    Letters word;
    Permutation effect;
    /// Of the word and its inverse together, as either may be used.
    double cost = 0;
  };
  struct Level {
    Point base = 0;
    /// Each takes another point to the base. `places` finds them by that point.
    std::vector<Coset> cosets;
    std::vector<Point> places;

    const Coset* coset_from(Point point) const;
  };

  std::optional<Letters> sifted(Permutation element) const;

  const Action& action_;
  std::vector<Level> levels_;
  detail::Lease lease_;
};

}  // namespace strata::puzzles
