#include "engine/solve/batch_plan.hpp"

#include <algorithm>

namespace strata::detail {
namespace {

/// Sifting costs a look-up for each case, so it waits until the ball has cost as much.
bool sifting_repays(const Situation& now) {
  return allowance_in(now) > 1 || now.ball_size > static_cast<double>(now.open);
}

/// The cases' own searches would get further than they last did.
bool searching_repays(const Situation& now) {
  const double allowance = allowance_in(now);
  if (now.open == 0 || allowance <= now.degree + 1) return false;
  return allowance >= 2 * now.last_allowance || (now.open <= kMostKeptSearches && !now.is_searched);
}

/// What IDA* may cost from here on.
double ida_budget(const Situation& now) {
  // A small space shows a case to be unreachable, which IDA* alone never can.
  constexpr double kHeadStart = 50e6;
  constexpr double kSmallSpace = 2e9;
  // A ball that has had a little work predicts its cost far better.
  constexpr double kScouting = 50e6;
  const IdaOutlook& ida = *now.ida;
  if (now.is_stuck) return kEndless;
  if (ida.is_named) {
    if (ida.paths_exist || ida.hashed_spent > kSmallSpace) return kEndless;
    return kHeadStart + 8 * ida.hashed_spent - ida.spent;
  }
  if (ida.hashed_spent < std::min(kScouting, ida.spent / 128)) return 0;
  const double budget = std::max(ida.hashed_spent / 4 - ida.spent, ida.rival);
  return ida.paths_exist ? budget : std::min(budget, 8 * ida.hashed_spent - ida.spent);
}

/// Empty if IDA* cannot go on within its budget.
std::optional<Action> deepen_or_build(const Situation& now) {
  // Stronger tables save most of the work, but not all.
  constexpr double kPayback = 1.3;
  if (!now.ida || now.open == 0) return std::nullopt;
  const IdaOutlook& ida = *now.ida;
  const double budget = ida_budget(now);
  const bool is_last_rung = ida.next_rung == kEndless;
  if (!is_last_rung && (!ida.has_heuristic || ida.remaining >= kPayback * ida.next_rung)) {
    return ida.next_rung < budget ? std::optional<Action>(BuildHeuristic{}) : std::nullopt;
  }
  if (!ida.has_heuristic || ida.remaining >= budget) return std::nullopt;
  // A few cases that are a sample of many may spend several times their share.
  const double share =
      ida.all_here_tried ? 1 : std::max(0.5 / ida.untried, std::min(4 / ida.untried, 1.0 / 16));
  return DeepenCases{share * std::min(kPayback * ida.next_rung, budget), is_last_rung};
}

Action last_resort(const Situation& now) {
  if (!now.proofs_tried) return ProveUnreachable{};
  if (now.table) return BuildTable{*now.table};
  return deepen_or_build(now).value_or(GiveUp{});
}

/// Grows the ball, or lets the cases search for it from their side.
Action meet_in_the_middle(const Situation& now) {
  if (now.ball_can_grow && !searching_repays(now)) return GrowBall{};
  if (!now.is_sifted) return SiftCases{};
  const double allowance = allowance_in(now);
  if (now.ball_can_grow || (now.open > 1 && allowance < now.most_allowance)) {
    return SearchEachCase{allowance};
  }
  return SearchFirstCase{};
}

}  // namespace

double allowance_in(const Situation& now) {
  if (!now.ball_can_grow) return 4 * std::max(now.last_allowance, 16 * now.degree);
  return now.next_ball_size / std::max(1.0, static_cast<double>(now.open) * now.weight);
}

Action next_action(const Situation& now) {
  if (now.ball_is_final) return KeepBall{};
  if (now.open == 0 && !now.ball_is_worth_finishing) return Finish{};
  if (now.is_stuck) return last_resort(now);
  if (now.ball_size > 0 && !now.is_sifted && (now.table || sifting_repays(now))) return SiftCases{};
  if (const std::optional<Action> action = deepen_or_build(now)) return *action;
  if (now.table) return BuildTable{*now.table};
  if (now.ball_size == 0) return StartBall{};
  if (!now.proofs_tried && now.proofs_repay) return ProveUnreachable{};
  return meet_in_the_middle(now);
}

}  // namespace strata::detail
