// A search of one problem on every thread: a ball round its start, grown until it holds a goal.
#pragma once

#include <functional>
#include <optional>

#include "engine/solve/open_case.hpp"
#include "engine/solve/shortest_path_dag.hpp"
#include "strata/detail/problem.hpp"

namespace strata::detail {

/// Is offered the case before each layer, with the size of the ball. May decide it in another way.
using RivalSearch = std::function<std::optional<Verdict>(double states)>;

/// Throws OutOfMemory.
Verdict search_in_parallel(const Problem& problem, OpenCase& open, const Question& question,
                           const DagVisitor& visit, const Context& context,
                           const RivalSearch& rival = {});

}  // namespace strata::detail
