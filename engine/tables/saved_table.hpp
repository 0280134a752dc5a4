#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "engine/core/context.hpp"
#include "engine/tables/depth_map.hpp"

namespace strata::detail {

/// Throws what TableFile does, and std::invalid_argument for a table of another space or layout.
/// The map keeps a reference to the space, and a look-up throws DamagedTable if it meets damage.
std::unique_ptr<DepthMap> open_table(const std::filesystem::path& path, const Space& space,
                                     std::uint64_t fingerprint, const Context& context);

}  // namespace strata::detail
