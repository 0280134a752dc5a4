#pragma once

#include <memory>
#include <string>
#include <vector>

#include "puzzles/rules/permutation/permutation_rules.hpp"
#include "puzzles/rules/rules.hpp"

namespace strata::puzzles {

/// A notation and rules, over the slots, labels and moves of one model.
struct Puzzle {
  Model model;
  Notation notation;
  std::shared_ptr<const Rules> rules = permutation_rules();
  /// Lines for standard error, about what was read in a way that its author may not expect.
  std::vector<std::string> notes;
};

}  // namespace strata::puzzles
