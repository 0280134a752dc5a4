// Walks to the centre of a map, always by the first move that gets one step closer.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/tables/depth_map.hpp"

namespace strata::detail {

/// Walks from all the states side by side, so that their cache misses overlap. `depths` holds
/// what the map says of each, or one more than its radius, and is left holding the exact depths.
/// Appends the moves of one walk after another to `moves`, if that is given.
void walk_to_centre(const Graph& graph, const DepthMap& map, Direction inward,
                    std::span<const Word> states, std::span<std::uint32_t> depths,
                    std::vector<MoveId>* moves);

/// A path that a search has found cannot be followed. Only a faulty puzzle does that.
[[noreturn]] void throw_broken_path();

}  // namespace strata::detail
