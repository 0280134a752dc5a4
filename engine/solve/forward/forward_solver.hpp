// Answers cases that share no search, because each has its own moves or the goal is only a test.
//
// Whole cases run side by side, one on each thread. Those that prove too large for that then take
// every thread and all the memory, one at a time. With a lower bound, IDA* and the breadth-first
// search take turns, since either can be far the quicker. The answers are the same every way.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "engine/solve/open_case.hpp"
#include "engine/solve/shortest_path_dag.hpp"
#include "strata/detail/problem.hpp"

namespace strata::detail {

class ForwardSolver {
 public:
  /// Throws std::invalid_argument for a method that does not fit.
  ForwardSolver(Question question, Context context, LowerBound bound = {});

  /// Replaces `answers`.
  void solve(std::size_t count, const ProblemMaker& make, const DagVisitor& visit, Answers& answers,
             const EarlyAnswers& early = {}) const;

 private:
  void solve_side_by_side(std::span<OpenCase> cases, const ProblemMaker& make,
                          const DagVisitor& visit) const;
  Verdict solve_alone(const Problem& problem, OpenCase& open, const DagVisitor& visit) const;
  std::optional<Verdict> try_ida(const Problem& problem, OpenCase& open, const DagVisitor& visit,
                                 double states) const;

  Question question_;
  Context context_;
  LowerBound bound_;
};

}  // namespace strata::detail
