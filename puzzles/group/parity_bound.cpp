#include "puzzles/group/parity_bound.hpp"

#include <cstddef>
#include <cstdint>
#include <utility>

namespace strata::puzzles {
namespace {

constexpr std::size_t parity_column(std::size_t orbit) { return 2 * orbit; }
constexpr std::size_t twist_column(std::size_t orbit) { return 2 * orbit + 1; }

std::vector<int> sum_moduli(std::span<const SlotOrbit> orbits) {
  std::vector<int> moduli(2 * orbits.size());
  for (std::size_t index = 0; index < orbits.size(); ++index) {
    moduli[parity_column(index)] = orbits[index].slots > 1 ? 2 : 1;
    moduli[twist_column(index)] = static_cast<int>(orbits[index].twists);
  }
  return moduli;
}

/// Finds parities by swapping every piece home, which uses up `element`.
void take_orbit_sums(std::span<const SlotOrbit> orbits, std::span<Origin> element,
                     std::span<int> sums) {
  for (std::size_t index = 0; index < orbits.size(); ++index) {
    const SlotOrbit& orbit = orbits[index];
    int parity = 0;
    unsigned twist = 0;
    for (std::size_t slot = orbit.first_slot; slot < orbit.end(); ++slot) {
      for (; element[slot].slot != slot; parity ^= 1) {
        std::swap(element[slot], element[element[slot].slot]);
      }
      twist += element[slot].twist;
    }
    sums[parity_column(index)] = parity;
    sums[twist_column(index)] = static_cast<int>(twist % orbit.twists);
  }
}

Lattice sums_of_generators(const Factor& factor, ProofBudget& budget) {
  Lattice lattice(sum_moduli(factor.orbits));
  std::vector<int> sums(lattice.dimensions());
  for (std::size_t number = 0; number < factor.generators && !budget.is_spent(); ++number) {
    Rearrangement generator = factor.generator(number);
    take_orbit_sums(factor.orbits, generator, sums);
    lattice.add(sums, budget);
  }
  return lattice;
}

void shuffle_with_parity(Random& random, const SlotOrbit& orbit, int parity,
                         std::span<Origin> origins) {
  for (std::size_t count = 0; count < orbit.slots; ++count) {
    const std::size_t other = count == 0 ? 0 : random.below(count + 1);
    origins[count] = origins[other];
    origins[other] = {static_cast<std::uint16_t>(orbit.first_slot + count), 0};
    parity ^= other != count ? 1 : 0;
  }
  if (parity != 0) std::swap(origins[0], origins[1]);
}

void twist_with_sum(Random& random, unsigned twists, unsigned sum, std::span<Origin> origins) {
  for (Origin& origin : origins.subspan(1)) {
    origin.twist = static_cast<std::uint16_t>(random.below(twists));
    sum += twists - origin.twist;
  }
  origins[0].twist = static_cast<std::uint16_t>(sum % twists);
}

}  // namespace

ParityBound::ParityBound(const Factor& factor, ProofBudget& budget)
    : orbits_(factor.orbits),
      move_sums_(sums_of_generators(factor, budget)),
      visible_sums_(move_sums_, budget) {
  const auto hide = [&](std::size_t column) {
    std::vector<int> unit(visible_sums_.dimensions());
    unit[column] = 1;
    visible_sums_.add(unit, budget);
  };
  for (std::size_t index = 0; index < orbits_.size() && !budget.is_spent(); ++index) {
    if (orbits_[index].has_identical_pieces) hide(parity_column(index));
    if (orbits_[index].has_ignored_twist) hide(twist_column(index));
  }
}

mpz_class ParityBound::order() const {
  mpz_class all = 1;
  for (const SlotOrbit& orbit : orbits_) {
    all *= count_arrangements(std::vector<std::size_t>(orbit.slots, 1), orbit.twists, orbit.slots);
  }
  return all / move_sums_.index();
}

bool ParityBound::admits(std::span<Origin> element) const {
  thread_local std::vector<int> sums;
  sums.resize(visible_sums_.dimensions());
  take_orbit_sums(orbits_, element, sums);
  return visible_sums_.contains(sums);
}

void ParityBound::draw(Random& random, std::span<Origin> element) const {
  thread_local std::vector<int> sums;
  sums.resize(move_sums_.dimensions());
  move_sums_.draw(random, sums);
  for (std::size_t index = 0; index < orbits_.size(); ++index) {
    const SlotOrbit& orbit = orbits_[index];
    const std::span<Origin> origins = element.subspan(orbit.first_slot, orbit.slots);
    shuffle_with_parity(random, orbit, sums[parity_column(index)], origins);
    if (orbit.twists > 1) twist_with_sum(random, orbit.twists, sums[twist_column(index)], origins);
  }
}

}  // namespace strata::puzzles
