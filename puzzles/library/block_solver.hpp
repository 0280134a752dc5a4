// Answers the cases of a block puzzle. Each has its own blocks, so they share no search.
#pragma once

#include <vector>

#include "engine/solve/forward/forward_solver.hpp"
#include "puzzles/blocks/block_problem.hpp"
#include "puzzles/blocks/blocks.hpp"
#include "puzzles/library/path_counts.hpp"

namespace strata::puzzles {

class BlockSolver {
 public:
  BlockSolver(const Model& model, const SolveSettings& settings, const detail::Context& context)
      : model_(model),
        codec_(model),
        settings_(settings),
        solver_({settings.options, settings.moves}, context) {
    if (settings.table) refuse_for_blocks("--table");
  }

  void solve(const Cases& cases, CaseAnswers& answers, const detail::EarlyAnswers& early) const {
    std::vector<CaseEnds> boards;
    cases.for_each(codec_.width(), [&](std::uint32_t, CaseEnds one) { boards.push_back(one); });
    const auto make = [&](std::size_t i) { return block_problem(model_, codec_, boards[i]); };
    solver_.solve(boards.size(), make, dag_visitor(settings_, boards.size(), answers), answers,
                  early);
  }

 private:
  const Model& model_;
  KeyCodec codec_;
  SolveSettings settings_;
  detail::ForwardSolver solver_;
};

}  // namespace strata::puzzles
