// The whole policy of a batch: from what is known, the one action that is cheapest next.
// docs/planning.md explains it.
#pragma once

#include <cstddef>
#include <optional>

#include "engine/solve/actions.hpp"

namespace strata::detail {

/// IDA* beside the other methods. Costs are nanoseconds on one core.
struct IdaOutlook {
  /// It was asked for by name.
  bool is_named = false;
  bool has_heuristic = false;
  /// What the next stronger heuristic costs to build.
  double next_rung = kEndless;
  /// The cases, of this batch and of later ones, that the heuristic has yet to see.
  double untried = 0;
  bool all_here_tried = false;
  /// What all the cases would still cost with it, to judge by those that it has seen.
  double remaining = 0;
  double spent = 0;

  /// What the hashed searches have cost with their next step, and would cost to get as deep as
  /// IDA* has, or a whole table would.
  double hashed_spent = 0;
  double rival = 0;
  /// A case that has not been ruled out is known to have a path.
  bool paths_exist = false;
};

struct Situation {
  /// The cases of this batch that are neither decided nor known to be inside the ball.
  std::size_t open = 0;
  /// How many cases each of them stands for, counting those of other batches.
  double weight = 1;
  double degree = 1;

  /// The shared ball round the root. Its size is 0 while there is none.
  double ball_size = 0;
  double next_ball_size = 0;
  bool ball_can_grow = false;
  /// It decides every case.
  bool ball_is_final = false;
  /// So many cases are to come that a final ball repays, even if none is open now.
  bool ball_is_worth_finishing = false;
  /// Since the ball last grew, the open cases have been looked up in it, or have searched for it.
  bool is_sifted = false;
  bool is_searched = false;

  /// The states that each case's own search was last allowed, and how many memory has room for.
  double last_allowance = 0;
  double most_allowance = 0;
  /// The first open case's search has run out of memory with all of it to itself.
  bool is_stuck = false;

  bool proofs_tried = false;
  bool proofs_repay = false;
  /// A search of the whole space, if it was asked for by name, or repays, or is the last resort.
  std::optional<TableChoice> table;
  /// Empty until IDA* is worth a thought.
  std::optional<IdaOutlook> ida;
};

/// The states that each case's own search may have next: its share of the ball's next layer.
double allowance_in(const Situation& now);

Action next_action(const Situation& now);

}  // namespace strata::detail
