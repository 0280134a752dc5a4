// Answers a question with slack, which wants paths that are longer than the shortest.
//
// The target's search is asked only for distances: first the cases' own, and then, a layer of a
// case's corridor at a time, whether states are near enough. So the plan weighs the work of the
// longest paths, and picks a table, a ball or IDA* for that.
#pragma once

#include <span>

#include "engine/plan/batch_solver.hpp"
#include "puzzles/encoding/target_space.hpp"

namespace strata::puzzles {

/// What the search must have been asked, to serve this question.
detail::Question question_for_search(const detail::Question& question);

/// Keeps references to its arguments.
struct SlackSolver {
  /// As `BatchSolver::solve`, for a route's keys.
  void solve(std::span<const Word> keys, double to_come, detail::Answers& answers,
             const detail::EarlyAnswers& early) const;

  const TargetSpace& space;
  detail::BatchSolver& search;
  const detail::Question& question;
  const detail::Context& context;
};

}  // namespace strata::puzzles
