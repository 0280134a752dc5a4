// The inner loop for tiles whose rows are lanes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/methods/tiled/lane.hpp"

namespace strata::detail {

struct LaneSource {
  const std::uint8_t* base;
  /// Where each row of the run comes from, in bytes from `base`.
  const std::uint32_t* offsets;
  /// Rows that will be wanted next, to prefetch.
  const std::uint8_t* ahead;
  /// The rank of the reordering within the lane.
  std::size_t reordering;
};

struct LaneRun {
  /// Sorted by reordering: sources that share one are merged first, and shuffled once.
  std::span<const LaneSource> sources;
  std::size_t rows;
  const std::uint8_t* own;
  std::uint8_t* out;
};

/// Stores `own` and all the shuffled sources in `out`. Returns how many bits that sets.
using LaneKernel = std::uint32_t (*)(const LaneRun& run);

LaneKernel lane_kernel();

}  // namespace strata::detail
