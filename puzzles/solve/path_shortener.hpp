// Improves paths that someone else has found. Each case is answered as short paths always are, and
// keeps the given path, made shorter, where that is better.
#pragma once

#include <optional>
#include <span>

#include "puzzles/solve/case_solver.hpp"

namespace strata::puzzles {

/// One for each case: a legal path to its end, or none. Of several moves that share a name, any
/// stands for them all.
using GivenPaths = std::span<const std::optional<Path>>;

class PathShortener {
 public:
  /// Keeps a reference to the puzzle.
  PathShortener(const Puzzle& puzzle, const Options& options, const detail::Context& context);

  /// As `CaseSolver::solve`, but no answer is longer than the path that was given for it.
  void shorten(const Cases& cases, GivenPaths paths, double to_come, Answers& answers);

  /// Shortens the given path of each case that is bounded or undecided. It becomes the answer, with
  /// the same lower bound, unless the answer's own path is no longer.
  void improve(const Cases& cases, GivenPaths paths, Answers& answers) const;

  Method method() const { return solver_.method(); }

 private:
  /// Both paths go from the case's start to its end.
  Path shorten_one(const detail::Space& space, const Word* state, Path path) const;

  const Model& model_;
  detail::Context context_;
  /// For each given path.
  double nanoseconds_;
  CaseSolver solver_;
};

}  // namespace strata::puzzles
