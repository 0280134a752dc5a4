// The states on a case's shortest paths, found without listing the paths, which can be countless.
//
// Layer by layer, each neighbour of a state on a path is asked whether it is one move closer. The
// answer needs only one path, so it is a search with every kind of pruning.
#pragma once

#include "engine/search/answers.hpp"
#include "engine/search/ida.hpp"

namespace strata::detail {

/// All that the question asks of a case, given the path that IDA* has found from it. `bounds` are
/// those of that last search, and their nodes are for all the further ones together. The case is
/// `too_hard` if they run out. Throws OutOfMemory.
CaseAnswer trace_by_ida(const Space& space, const Heuristic& heuristic, const Question& question,
                        const Word* start, Path path, const SearchBounds& bounds,
                        const Context& context);

}  // namespace strata::detail
