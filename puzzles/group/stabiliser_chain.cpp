#include "puzzles/group/stabiliser_chain.hpp"

#include <algorithm>

namespace strata::puzzles {
namespace {

/// The size of the element if it is the identity.
std::size_t first_changed_slot(std::span<const Origin> element) {
  std::size_t slot = 0;
  while (slot < element.size() && element[slot].slot == slot && element[slot].twist == 0) ++slot;
  return slot;
}

}  // namespace

class StabiliserChain::Builder {
 public:
  Builder(StabiliserChain& chain, const mpz_class& order_bound, ProofBudget& budget)
      : chain_(chain), order_bound_(order_bound), budget_(budget) {}

  /// Makes the levels from `depth` on, which must be complete, complete for one more generator.
  void add_generator(std::size_t depth, const Rearrangement& generator) {
    if (is_over() || is_known(depth, generator)) return;
    if (depth == chain_.levels_.size()) add_level(generator);
    Level& level = chain_.levels_[depth];
    store(generator.size(), sizeof(Origin));
    level.generators.push_back(generator);

    const std::size_t old_cosets = level.cosets.size();
    Rearrangement product;
    for (std::size_t coset = 0; coset < level.cosets.size(); ++coset) {
      const std::size_t untried = coset < old_cosets ? level.generators.size() - 1 : 0;
      for (std::size_t index = untried; index < level.generators.size(); ++index) {
        if (is_over()) return;
        budget_.spend(3 * generator.size() + kStepsForEachProduct);
        product = level.cosets[coset].member;
        prepend_permutation(chain_.orbits_, level.generators[index], product);
        if (const auto match = level.coset_of[level.key(product)]) {
          // By Schreier's lemma, these quotients generate all that leaves the slot alone.
          prepend_permutation(chain_.orbits_, level.cosets[*match].inverse, product);
          add_generator(depth + 1, product);
        } else {
          add_coset(level, product);
        }
      }
    }
  }

 private:
  /// Far more than storing takes in time, so that the budget bounds memory too.
  static constexpr std::size_t kStepsToStoreSlot = 32;
  static constexpr std::size_t kStepsForEachProduct = 16;
  static constexpr std::size_t kBytesForEachList = 128;

  bool is_over() const { return budget_.is_spent() || chain_.order_ == order_bound_; }

  void store(std::size_t slots, std::size_t bytes_each) {
    budget_.spend(kStepsToStoreSlot * slots);
    budget_.charge(chain_.lease_, slots * bytes_each + kBytesForEachList);
  }

  bool is_known(std::size_t depth, const Rearrangement& element) {
    residue_ = element;
    const std::size_t products = chain_.sift(depth, residue_) + 1;
    budget_.spend(products * (element.size() + kStepsForEachProduct));
    return first_changed_slot(residue_) == element.size();
  }

  void add_level(const Rearrangement& generator) {
    Level& level = chain_.levels_.emplace_back();
    level.slot = first_changed_slot(generator);
    level.orbit = *std::ranges::upper_bound(chain_.orbits_, level.slot, {}, &SlotOrbit::end);
    level.coset_of.resize(level.orbit.slots * level.orbit.twists);
    store(level.coset_of.size(), sizeof level.coset_of[0]);
    add_coset(level, identity_rearrangement(generator.size()));
  }

  void add_coset(Level& level, const Rearrangement& member) {
    store(member.size(), 2 * sizeof(Origin));
    const std::size_t before = level.cosets.size();
    level.coset_of[level.key(member)] = static_cast<std::uint32_t>(before);
    level.cosets.push_back({member, inverse_permutation(chain_.orbits_, member)});
    if (before > 0) chain_.order_ = chain_.order_ / before * (before + 1);
  }

  StabiliserChain& chain_;
  const mpz_class& order_bound_;
  ProofBudget& budget_;
  Rearrangement residue_;
};

std::optional<StabiliserChain> StabiliserChain::of(const Factor& factor,
                                                   const mpz_class& order_bound,
                                                   ProofBudget& budget) {
  StabiliserChain chain(factor);
  Builder builder(chain, order_bound, budget);
  for (std::size_t number = 0; number < factor.generators; ++number) {
    builder.add_generator(0, factor.generator(number));
  }
  if (budget.is_spent()) return std::nullopt;
  return chain;
}

bool StabiliserChain::contains(std::span<Origin> element) const {
  sift(0, element);
  return first_changed_slot(element) == element.size();
}

void StabiliserChain::draw(Random& random, std::span<Origin> element) const {
  std::ranges::copy(levels_.front().cosets.front().member, element.begin());
  // Undoing a uniform member, level by level, is a uniform member too.
  for (const Level& level : levels_) {
    prepend_permutation(orbits_, level.cosets[random.below(level.cosets.size())].inverse, element);
  }
}

std::size_t StabiliserChain::sift(std::size_t depth, std::span<Origin> element) const {
  std::size_t products = 0;
  const auto first = levels_.begin() + static_cast<std::ptrdiff_t>(depth);
  for (auto level = first; level != levels_.end(); ++level) {
    const std::optional<std::uint32_t> coset = level->coset_of[level->key(element)];
    if (!coset) break;
    if (*coset == 0) continue;
    prepend_permutation(orbits_, level->cosets[*coset].inverse, element);
    ++products;
  }
  return products;
}

}  // namespace strata::puzzles
