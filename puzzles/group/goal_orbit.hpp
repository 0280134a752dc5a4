// The states that a group of always-legal moves makes from the goal.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <gmpxx.h>

#include "puzzles/group/budget.hpp"
#include "puzzles/group/parity_bound.hpp"
#include "puzzles/group/piece_matcher.hpp"
#include "puzzles/group/random.hpp"
#include "puzzles/group/stabiliser_chain.hpp"
#include "puzzles/model/model.hpp"

namespace strata::puzzles {

class GoalOrbit {
 public:
  /// Takes every move as always legal. Empty if the budget does not even cover the parity bounds.
  static std::optional<GoalOrbit> of(const Model& model, const State& goal,
                                     std::span<const Move> moves, ProofBudget& budget);

  /// True of every state of the orbit.
  bool admits(const State& state) const;

  /// The number of states that `admits` is true of.
  mpz_class admitted() const;

  /// Whether `admits` is true of no other state.
  bool is_exact() const;

  bool can_sample() const;

  /// Uniform, as each state is made by equally many members of the group. Needs `can_sample`.
  State sample(Random& random) const;

 private:
  /// What is known about one factor.
  struct Part {
    std::size_t first_place = 0;
    std::size_t places = 0;
    /// The ways to fill the factor's orbits with their own pieces.
    mpz_class arrangements;
    /// Different members of the group make different states.
    bool is_faithful = true;
    ParityBound parity;
    bool fills_bound = false;
    /// Kept only if the group is smaller than its parity bound.
    std::optional<StabiliserChain> chain;

    /// With pieces that look alike, a chain cannot tell which of many members to look for.
    bool chain_decides() const { return chain && is_faithful; }
    void identify_group(const Factor& factor, ProofBudget& budget);
  };

  explicit GoalOrbit(PieceMatcher matcher) : matcher_(std::move(matcher)) {}

  void add_part(Factor& factor, ProofBudget& budget);

  PieceMatcher matcher_;
  std::vector<Part> parts_;
};

}  // namespace strata::puzzles
