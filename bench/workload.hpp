#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "engine/core/context.hpp"
#include "puzzles/builtin/families.hpp"
#include "puzzles/encoding/model_space.hpp"
#include "puzzles/group/random.hpp"

namespace strata::bench {

/// A built-in puzzle whose keys are one word.
struct Workload {
  explicit Workload(std::string_view name) : model(puzzles::built_in(name)), space(model) {}

  /// The ends of random walks from the goal.
  std::vector<detail::Word> scrambles(std::size_t count, std::size_t steps) const {
    std::vector<detail::Word> states(count, *space.root());
    puzzles::Random random(1, 0);
    detail::Neighbours neighbours(1);
    for (detail::Word& state : states) {
      for (std::size_t step = 0; step < steps; ++step) {
        neighbours.clear();
        space.graph().neighbours(&state, space.outward(), neighbours);
        state = *neighbours.state(random.below(neighbours.size()));
      }
    }
    return states;
  }

  puzzles::Model model;
  puzzles::ModelSpace space;
  detail::MemoryBudget memory;
  detail::Context context{memory};
};

}  // namespace strata::bench
