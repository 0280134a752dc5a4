// The Schreier-Sims algorithm, in the deterministic form of Knuth's "Efficient representation of
// perm groups". Each level pins one more slot, and keeps one member for each piece and twist that
// can arrive there. Every member of the group is one product of a choice from each level.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include <gmpxx.h>

#include "puzzles/group/budget.hpp"
#include "puzzles/group/factor.hpp"
#include "puzzles/group/random.hpp"

namespace strata::puzzles {

class StabiliserChain {
 public:
  /// Empty if the budget runs out. The group's order must be at most `order_bound`, and reaching
  /// that ends the work early.
  static std::optional<StabiliserChain> of(const Factor& factor, const mpz_class& order_bound,
                                           ProofBudget& budget);

  const mpz_class& order() const { return order_; }

  /// Overwrites `element`.
  bool contains(std::span<Origin> element) const;

  /// Fills `element` with a uniform member.
  void draw(Random& random, std::span<Origin> element) const;

 private:
  class Builder;

  struct Coset {
    Rearrangement member;
    Rearrangement inverse;
  };

  struct Level {
    std::size_t slot = 0;
    SlotOrbit orbit;
    std::vector<Rearrangement> generators;
    /// The identity comes first.
    std::vector<Coset> cosets;
    /// By `key` of what a coset brings to the slot.
    std::vector<std::optional<std::uint32_t>> coset_of;

    std::size_t key(std::span<const Origin> element) const {
      return (element[slot].slot - orbit.first_slot) * orbit.twists + element[slot].twist;
    }
  };

  explicit StabiliserChain(const Factor& factor) : orbits_(factor.orbits) {}

  /// Divides `element` by a coset of each level from `depth` on, for as long as one matches.
  /// Returns the number of multiplications.
  std::size_t sift(std::size_t depth, std::span<Origin> element) const;

  std::vector<SlotOrbit> orbits_;
  /// A deque, as a level stays in use while deeper ones are added.
  std::deque<Level> levels_;
  mpz_class order_ = 1;
  detail::Lease lease_;
};

}  // namespace strata::puzzles
