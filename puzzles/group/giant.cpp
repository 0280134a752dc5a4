// Pseudo-random members of the group serve as witnesses. Chance decides how soon they turn up, but
// what they show is certain:
//
// 1. A transitive group on n points that has a cycle of prime length p, n/2 < p < n - 2, is
//    primitive, and so contains the alternating group by Jordan's theorem.
// 2. Say that a member moves no piece of such an orbit, and twists two of them by amounts that
//    differ by x. Its commutators with 3-cycles twist any one piece by x and any other by -x.
// 3. The groups so found are perfect, with the alternating group as their only simple quotient. So
//    they act independently unless two orbits are permuted in lockstep (the lemmas of Goursat and
//    Ribet), and one member with different cycle lengths on the two rules that out.
#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include <gmpxx.h>

#include "puzzles/group/parity_bound.hpp"
#include "puzzles/group/random.hpp"

namespace strata::puzzles {
namespace {

/// Smaller orbits have no prime in Jordan's range.
constexpr std::size_t kSmallestGiant = 8;

/// Draws members by product replacement, under which their lengths in moves grow exponentially.
class ProductReplacement {
 public:
  explicit ProductReplacement(const Factor& factor) : factor_(factor) {
    pool_.fill(identity_rearrangement(factor.slots()));
    for (std::size_t number = 0; number < factor.generators; ++number) {
      prepend_permutation(factor.orbits, factor.generator(number), pool_[random_.below(kPoolSize)]);
    }
  }

  const Rearrangement& next() {
    const std::size_t changed = random_.below(kPoolSize);
    const std::size_t other = (changed + 1 + random_.below(kPoolSize - 1)) % kPoolSize;
    prepend_permutation(factor_.orbits, pool_[other], pool_[changed]);
    // The pool alone may generate only a subgroup.
    prepend_permutation(factor_.orbits, factor_.generator(random_.below(factor_.generators)),
                        pool_[changed]);
    return pool_[changed];
  }

 private:
  /// A small pool mixes soonest, and every step also takes in a generator.
  static constexpr std::size_t kPoolSize = 5;

  const Factor& factor_;
  Random random_{0, 0};
  std::array<Rearrangement, kPoolSize> pool_;
};

struct TwistedCycle {
  std::size_t length = 0;
  unsigned twist = 0;
};

bool is_jordan_prime(std::size_t length, std::size_t points) {
  if (2 * length <= points || length + 2 >= points) return false;
  for (std::size_t divisor = 2; divisor * divisor <= length; ++divisor) {
    if (length % divisor == 0) return false;
  }
  return true;
}

/// What the members seen so far show about one orbit.
class GiantEvidence {
 public:
  explicit GiantEvidence(const SlotOrbit& orbit) : orbit_(orbit), finest_twist_(orbit.twists) {}

  void examine(const Rearrangement& member, ProofBudget& budget) {
    cycles_.clear();
    std::uint64_t squares = 0;
    for_each_cycle(orbit_, member, [&](std::span<const Slot> cycle, unsigned twist) {
      cycles_.push_back({cycle.size(), twist});
      squares += cycle.size() * cycle.size();
      is_alternating_ |= is_jordan_prime(cycle.size(), orbit_.slots);
    });
    fingerprint_ = Random(fingerprint_, squares).next();
    // Early members are short words with many cycles, on which this step is at its slowest.
    if (is_alternating_ && finest_twist_ > 1) examine_pure_twist(budget);
  }

  bool is_complete() const { return is_alternating_ && finest_twist_ == 1; }

  /// Equal for two orbits if every member has had the same cycle lengths on both.
  std::uint64_t fingerprint() const { return fingerprint_; }

 private:
  /// Looks at the least power of the member that moves no piece of the orbit.
  void examine_pure_twist(ProofBudget& budget) {
    constexpr std::size_t kStepsForEachCycle = 64;
    budget.spend(kStepsForEachCycle * cycles_.size());
    mpz_class power = 1;
    for (const TwistedCycle cycle : cycles_) power = lcm(power, cycle.length);
    const auto twist_on = [&](TwistedCycle cycle) {
      const mpz_class twist = power / cycle.length * cycle.twist % orbit_.twists;
      return static_cast<unsigned>(twist.get_ui());
    };
    const unsigned first = twist_on(cycles_.front());
    for (const TwistedCycle cycle : cycles_) {
      finest_twist_ = std::gcd(finest_twist_, orbit_.twists + twist_on(cycle) - first);
    }
  }

  SlotOrbit orbit_;
  bool is_alternating_ = false;
  /// Any two pieces can be turned in opposite ways by this much.
  unsigned finest_twist_;
  std::uint64_t fingerprint_ = 0;
  std::vector<TwistedCycle> cycles_;
};

bool evidence_suffices(const std::vector<GiantEvidence>& orbits) {
  if (!std::ranges::all_of(orbits, &GiantEvidence::is_complete)) return false;
  std::vector<std::uint64_t> fingerprints(orbits.size());
  std::ranges::transform(orbits, fingerprints.begin(), &GiantEvidence::fingerprint);
  std::ranges::sort(fingerprints);
  return std::ranges::adjacent_find(fingerprints) == fingerprints.end();
}

}  // namespace

bool prove_giant(const Factor& factor, ProofBudget& budget) {
  std::vector<GiantEvidence> evidence;
  for (const SlotOrbit& orbit : factor.orbits) {
    // A parity and a twist sum say all there is to say about these.
    if (orbit.slots == 1 || (orbit.slots == 2 && orbit.twists == 1)) continue;
    if (orbit.slots < kSmallestGiant) return false;
    evidence.emplace_back(orbit);
  }
  if (evidence.empty()) return true;

  // Mixing takes some log n steps, and then one member in about log n is a witness.
  constexpr std::size_t kTriesPerBit = 64;
  constexpr std::size_t kStepsPerSlotOfTry = 4;
  const std::size_t tries = kTriesPerBit * static_cast<std::size_t>(std::bit_width(factor.slots()));
  ProductReplacement members(factor);
  for (std::size_t tried = 0; tried < tries && !budget.is_spent(); ++tried) {
    budget.spend(kStepsPerSlotOfTry * factor.slots());
    const Rearrangement& member = members.next();
    for (GiantEvidence& orbit : evidence) orbit.examine(member, budget);
    if (evidence_suffices(evidence)) return true;
  }
  return false;
}

}  // namespace strata::puzzles
