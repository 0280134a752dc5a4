#include "puzzles/group/goal_orbit.hpp"

#include <algorithm>

#include "puzzles/group/factoring.hpp"
#include "puzzles/group/parity_bound.hpp"

namespace strata::puzzles {

std::optional<GoalOrbit> GoalOrbit::of(const Model& model, const State& goal,
                                       std::span<const Move> moves, ProofBudget& budget) {
  Factoring factoring = factorise(model, goal, moves);
  GoalOrbit orbit(PieceMatcher(model, goal, factoring));
  // Parity bounds come first, so that one hard factor does not leave the others without a bound.
  for (Factor& factor : factoring.factors) orbit.add_part(factor, budget);
  if (budget.is_spent()) return std::nullopt;
  for (std::size_t index = 0; index < orbit.parts_.size(); ++index) {
    orbit.parts_[index].identify_group(factoring.factors[index], budget);
  }
  return orbit;
}

void GoalOrbit::add_part(Factor& factor, ProofBudget& budget) {
  const std::size_t first = parts_.empty() ? 0 : parts_.back().first_place + parts_.back().places;
  mpz_class arrangements = 1;
  bool is_faithful = true;
  for (SlotOrbit& orbit : factor.orbits) {
    arrangements *= matcher_.survey(orbit, first);
    is_faithful &= !orbit.has_identical_pieces && !orbit.has_ignored_twist;
  }
  parts_.push_back({.first_place = first,
                    .places = factor.slots(),
                    .arrangements = std::move(arrangements),
                    .is_faithful = is_faithful,
                    .parity = ParityBound(factor, budget)});
}

void GoalOrbit::Part::identify_group(const Factor& factor, ProofBudget& budget) {
  fills_bound = prove_giant(factor, budget);
  if (fills_bound || budget.is_spent()) return;
  const mpz_class bound = parity.order();
  chain = StabiliserChain::of(factor, bound, budget);
  fills_bound = chain && chain->order() == bound;
  if (fills_bound) chain.reset();
}

bool GoalOrbit::admits(const State& state) const {
  thread_local Rearrangement whole;
  whole.resize(matcher_.places());
  if (!matcher_.match(state, whole)) return false;
  return std::ranges::all_of(parts_, [](const Part& part) {
    const std::span<Origin> element = std::span(whole).subspan(part.first_place, part.places);
    return part.chain_decides() ? part.chain->contains(element) : part.parity.admits(element);
  });
}

mpz_class GoalOrbit::admitted() const {
  mpz_class states = 1;
  for (const Part& part : parts_) {
    if (part.chain_decides()) {
      states *= part.chain->order();
    } else {
      states *= part.arrangements / part.parity.state_classes();
    }
  }
  return states;
}

bool GoalOrbit::is_exact() const {
  return std::ranges::all_of(
      parts_, [](const Part& part) { return part.fills_bound || part.chain_decides(); });
}

bool GoalOrbit::can_sample() const {
  return std::ranges::all_of(parts_,
                             [](const Part& part) { return part.fills_bound || part.chain; });
}

State GoalOrbit::sample(Random& random) const {
  thread_local Rearrangement whole;
  whole.resize(matcher_.places());
  for (const Part& part : parts_) {
    const std::span<Origin> element = std::span(whole).subspan(part.first_place, part.places);
    part.chain ? part.chain->draw(random, element) : part.parity.draw(random, element);
  }
  return matcher_.rearranged_goal(whole);
}

}  // namespace strata::puzzles
