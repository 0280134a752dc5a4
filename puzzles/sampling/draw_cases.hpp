// Random cases. They depend only on the puzzle and the request, never on threads, method or memory.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "engine/core/context.hpp"
#include "puzzles/model/model.hpp"
#include "puzzles/sampling/random_walk.hpp"

namespace strata::puzzles {

struct DrawRequest {
  std::uint64_t cases = 0;
  std::uint64_t seed = 0;
  /// Each equally often, as far as `distinct` allows. Without it, all solvable cases are alike.
  std::optional<DepthRange> depths;
  bool distinct = false;
  /// The share of the cases that has no solution.
  double unsolvable = 0;
  /// Each case is a start and an end, and its depth is the distance between them.
  bool pairs = false;
  /// In place of `depths`: each solvable case ends a random walk of one of these lengths.
  std::optional<DepthRange> walks;
};

/// Any thread may call it. A pair's ends are the states `2 * i` and `2 * i + 1`.
using StateMaker = std::function<void(std::uint64_t index, State& state)>;
/// Takes the next cases. `make` counts from the first of them, and lasts until this returns.
using CaseTaker = std::function<void(std::uint64_t cases, const StateMaker& make)>;

/// Throws InputError, before any case is taken, if the puzzle has too few such cases.
void draw_cases(const Model& model, const DrawRequest& request, Method method,
                const detail::Context& context, const CaseTaker& take);

}  // namespace strata::puzzles
