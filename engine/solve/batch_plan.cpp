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

Action last_resort(const Situation& now) {
  if (!now.proofs_tried) return ProveUnreachable{};
  if (now.table) return BuildTable{*now.table};
  return GiveUp{};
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
  if (now.table) return BuildTable{*now.table};
  if (now.ball_size == 0) return StartBall{};
  if (!now.proofs_tried && now.proofs_repay) return ProveUnreachable{};
  return meet_in_the_middle(now);
}

}  // namespace strata::detail
