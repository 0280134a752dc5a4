// The whole public interface: `explore` and `solve`.
//
// Both throw std::invalid_argument for a method that does not fit the puzzle, and Cancelled.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "strata/detail/adapter.hpp"
#include "strata/options.hpp"
#include "strata/puzzle.hpp"

namespace strata {

/// Counts the states by the number of moves that they need to reach the goal.
/// Throws OutOfMemory, before it starts if that can be known.
template <Puzzle P>
Census explore(const P& puzzle, const Options& options = {}) {
  static_assert(detail::HasOneGoal<P>, "explore starts from a goal(), which is_goal cannot give");
  return detail::explore_space(detail::PuzzleSpace<P>(puzzle), options);
}

/// Takes each case to the goal. Pass them together: they share one search from a `goal()`, and
/// with `is_goal` they run side by side.
template <Puzzle P>
std::vector<Solution> solve(const P& puzzle, std::span<const typename P::State> cases,
                            const Options& options = {}) {
  using Packed = detail::Packing<typename P::State>;
  std::vector<detail::Word> words(cases.size() * Packed::kWidth);
  for (std::size_t i = 0; i < cases.size(); ++i) Packed::pack(cases[i], &words[i * Packed::kWidth]);
  return detail::solve_in_space(detail::PuzzleSpace<P>(puzzle), words, options);
}

}  // namespace strata
