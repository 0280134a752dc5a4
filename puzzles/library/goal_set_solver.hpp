// Answers the cases that may end at more than one state: those of a model with goal sets, and
// those with `?` after the arrow. Each is turned into a case of a quotient, and solved there.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "puzzles/library/case_solver.hpp"
#include "puzzles/model/projection.hpp"
#include "puzzles/pairs/open_end.hpp"
#include "puzzles/pairs/relabeller.hpp"

namespace strata::puzzles {

/// Its functions are those of a CaseSolver.
class GoalSetSolver {
 public:
  GoalSetSolver(const Model& model, const SolveSettings& settings, const detail::Context& context);

  /// `plain` answers the cases that end at one state. It is null if the model has goal sets.
  void solve(const Cases& cases, double to_come, CaseAnswers& answers,
             const detail::EarlyAnswers& early, CaseSolver* plain);
  CaseSolver::LookUp look_up_for(const Cases& cases) const;
  Method method() const { return of_goals_->solver.method(); }

 private:
  struct Quotient {
    Quotient(Projection its_projection, SolveSettings settings, const detail::Context& context);

    Projection projection;
    KeyCodec codec;
    CaseSolver solver;
  };

  /// Cases that share a solver, and where each is in the batch.
  struct Part {
    std::vector<std::uint32_t> places;
    Cases cases;
    CaseAnswers answers;
  };

  struct Parts {
    Part plain;
    Part to_goals;
    std::map<OpenEnd, Part> to_open_ends;
  };

  CaseSolver& solver_of_pairs();
  Parts split(const Cases& cases) const;
  /// Null if no state that is not banned meets it.
  std::unique_ptr<Quotient> quotient_round(const OpenEnd& end,
                                           const detail::Context& context) const;
  Cases images_of(const Cases& cases, const Quotient& quotient) const;
  void solve_open_ends(Parts& parts, double to_come_for_each);
  void combine(const Cases& cases, Parts& parts, CaseAnswers& answers) const;

  const Model& model_;
  SolveSettings settings_;
  detail::Context context_;
  KeyCodec codec_;
  /// Null if the model has one goal.
  std::unique_ptr<Quotient> of_goals_;
  /// The whole puzzle, once a pair of states has needed it.
  std::unique_ptr<Model> without_goals_;
  std::optional<CaseSolver> of_pairs_;
  std::map<OpenEnd, std::unique_ptr<Quotient>> kept_;
};

}  // namespace strata::puzzles
