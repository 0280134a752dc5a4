// Depths from a search of a whole space in memory: as a table, or for a few states alone.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/core/context.hpp"
#include "engine/methods/plan.hpp"
#include "engine/tables/depth_map.hpp"

namespace strata::detail {

/// The bits that a table takes for each index. Without a modulus, a guess.
double table_bits(std::uint32_t modulus);

/// Searches the space by the ranked or the tiled method, and keeps every depth.
/// Throws OutOfMemory.
std::unique_ptr<DepthMap> build_table(const Space& space, Method method,
                                      std::optional<std::uint32_t> max_depth, std::uint32_t modulus,
                                      const Context& context);

/// As `build_table` by a TableSearch, for a budget that has no room for planes. There is a plan if
/// the puzzle has tiles, and the request allows them.
std::optional<Plan> plan_lean_table(const Space& space, const SearchRequest& request);
std::unique_ptr<DepthMap> build_lean_table(const Space& space,
                                           std::optional<std::uint32_t> max_depth,
                                           std::uint32_t modulus, const Context& context);

/// The depth of each state, or `kOutside`, from a ranked or tiled search that keeps no table:
/// the states are tested against each layer as it passes. Throws OutOfMemory.
std::vector<std::uint32_t> scan_depths(const Space& space, std::span<const Word> states,
                                       Method method, std::optional<std::uint32_t> max_depth,
                                       const Context& context);

}  // namespace strata::detail
