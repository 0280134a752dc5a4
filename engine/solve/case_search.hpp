// A breadth-first search from one deep case, to meet the ball that all the cases share.
#pragma once

#include <cstdint>

#include "engine/solve/open_case.hpp"
#include "engine/solve/shared_search.hpp"
#include "engine/solve/shortest_path_dag.hpp"

namespace strata::detail {

/// What the searches of one round have in common.
struct SearchRound {
  const SharedSearch& shared;
  const DagVisitor& visit;
  /// A search stops before a layer that would take it past this many states.
  double most_states = 0;
  std::uint64_t most_bytes = 0;
  /// The cases' balls are held for the next round.
  bool keeps_searches = false;
};

/// Goes on until the case is decided or the round's allowance is spent, and returns the number of
/// states that it expanded. The case must be outside the shared ball.
std::uint64_t search_case(OpenCase& open, const SearchRound& round);

}  // namespace strata::detail
