#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/core/context.hpp"
#include "engine/tables/depth_map.hpp"

namespace strata::detail {

/// The depth of each state, or `kOutside`, from a ranked or tiled search that keeps no table:
/// the states are tested against each layer as it passes. Throws OutOfMemory.
std::vector<std::uint32_t> scan_depths(const Space& space, std::span<const Word> states,
                                       Method method, std::optional<std::uint32_t> max_depth,
                                       const Context& context);

}  // namespace strata::detail
