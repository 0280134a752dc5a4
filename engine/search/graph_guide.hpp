// The guide that fits any puzzle: its nodes are whole states, and the graph makes their moves.
#pragma once

#include <memory>
#include <span>

#include "engine/search/beam.hpp"

namespace strata::detail {

/// Writes a score for each state: lower is better, and any but 0 will do for a seed.
using StateScorer =
    std::function<void(std::span<const Word> states, std::span<std::uint32_t> scores)>;

/// Beam searches on such a score. `score_nanoseconds` is its cost for one state. It keeps a
/// reference to the space.
std::unique_ptr<PathFinder> graph_beam_finder(const Space& space, StateScorer score,
                                              double score_nanoseconds);

}  // namespace strata::detail
