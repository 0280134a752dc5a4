// The inner loop for tiles whose rows are lanes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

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

/// For each row of a tile, the row of a source that it takes, with a reordering of its own.
struct RowShuffles {
  void add_row(std::size_t from, unsigned reordering);

  /// Where each row comes from, in bytes.
  std::vector<std::uint32_t> offsets;
  /// The four parts of each row's LaneShuffle, row after row, so that a vector can load several.
  std::array<std::vector<std::uint8_t>, 4> parts;
};

struct RowSource {
  const std::uint64_t* tile;
  /// Null to take the rows as they are.
  const RowShuffles* shuffles;
};

struct RowRun {
  std::span<const RowSource> sources;
  std::size_t rows;
  std::uint64_t* tile;
  /// Null, or a tile that also gains the bits that are new.
  std::uint64_t* marks;
};

/// Adds all the shuffled sources to the tile. Returns how many bits it then has.
using RowKernel = std::uint32_t (*)(const RowRun& run);

RowKernel row_kernel();

}  // namespace strata::detail
