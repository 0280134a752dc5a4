// IDA* for one case: searches to a limit, and raises the limit, for as long as it is allowed.
#pragma once

#include <functional>
#include <optional>

#include "engine/solve/open_case.hpp"
#include "engine/solve/shared_search.hpp"
#include "engine/solve/shortest_path_dag.hpp"

namespace strata::detail {

/// What the cases that are deepened together have in common.
struct DeepeningRound {
  const SharedSearch& shared;
  const DagVisitor& visit;
  /// A case waits if its next limit would take it past this many nodes on the present rung.
  double most_nodes = 0;
  /// No stronger heuristic is worth waiting for.
  bool is_last_rung = false;
  /// Called by any thread every few thousand nodes.
  std::function<void(std::uint32_t limit)> on_work;
};

/// Empty if the case waits.
std::optional<Verdict> deepen(OpenCase& open, const DeepeningRound& round);

/// The nodes that a waiting case is expected to cost on this rung, from start to finish.
inline double expected_nodes(const Deepening& progress) {
  return 2 * (progress.spent_nodes + progress.next_nodes);
}

/// The next limit would take so much of the case's time that it should have stronger tables first.
bool outruns_time_limit(const OpenCase& open, const SharedSearch& shared);

}  // namespace strata::detail
