#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "engine/core/context.hpp"
#include "engine/tables/depth_map.hpp"

namespace strata::detail {

/// What a table takes for each index. Without a modulus, a guess.
double table_bits(std::uint32_t modulus);

/// Searches the space by the ranked or the tiled method, and keeps every depth.
/// Throws OutOfMemory.
std::unique_ptr<DepthMap> build_table(const Space& space, Method method,
                                      std::optional<std::uint32_t> max_depth, std::uint32_t modulus,
                                      const Context& context);

}  // namespace strata::detail
