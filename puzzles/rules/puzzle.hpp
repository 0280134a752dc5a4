#pragma once

#include <memory>
#include <string>
#include <vector>

#include "puzzles/rules/rules.hpp"

namespace strata::puzzles {

// Puzzles that their model describes in full: each move permutes the slots.

const std::shared_ptr<const Rules>& permutation_rules();

/// Routes lone states, pairs, and pairs whose end has wildcards.
std::unique_ptr<Router> permutation_router(const Model& model, const SolveSettings& settings,
                                           const detail::Context& context);
std::unique_ptr<Referee> permutation_referee(const Model& model);

/// A notation and rules, over the slots, labels and moves of one model.
struct Puzzle {
  Model model;
  Notation notation;
  std::shared_ptr<const Rules> rules = permutation_rules();
  /// Lines for standard error, about what was read in a way that its author may not expect.
  std::vector<std::string> notes;
};

}  // namespace strata::puzzles
