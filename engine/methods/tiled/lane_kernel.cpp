#include "engine/methods/tiled/lane_kernel.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "engine/core/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/methods/tiled/lane_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace strata::detail::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_SCALAR

using Halves = std::array<std::uint64_t, 2>;

// Highway's scalar target has no 16-byte shuffle.
void add_shuffled(Halves& merged, const std::uint8_t* lane, const LaneShuffle& shuffle) {
  std::array<std::uint8_t, kLaneBytes> bytes;
  for (std::size_t byte = 0; byte < kLaneBytes; ++byte) bytes[byte] = lane[shuffle.bytes[byte]];
  for (std::size_t half = 0; half < 2; ++half) {
    std::uint64_t bits = std::bit_cast<Halves>(bytes)[half];
    for (int stage = 0; stage < 3; ++stage) {
      const int apart = 4 >> stage;
      const std::uint64_t differ =
          (bits ^ bits >> apart) & std::bit_cast<Halves>(shuffle.swaps[stage])[half];
      bits ^= differ ^ differ << apart;
    }
    merged[half] |= bits;
  }
}

std::uint32_t pull_lanes(const LaneRun& run) {
  const auto shuffles = lane_shuffles();
  std::uint32_t count = 0;
  for (std::size_t row = 0; row < run.rows; ++row) {
    Halves merged;
    std::memcpy(&merged, run.own + row * kLaneBytes, kLaneBytes);
    for (const LaneSource& source : run.sources) {
      add_shuffled(merged, source.base + source.offsets[row], shuffles[source.reordering]);
    }
    std::memcpy(run.out + row * kLaneBytes, &merged, kLaneBytes);
    count += std::popcount(merged[0]) + std::popcount(merged[1]);
  }
  return count;
}

std::uint32_t pull_rows(const RowRun& run) {
  std::uint32_t count = 0;
  for (std::size_t row = 0; row < run.rows; ++row) {
    Halves merged{};
    for (const auto [tile, shuffles] : run.sources) {
      LaneShuffle shuffle = lane_shuffles()[0];
      for (std::size_t part = 0; shuffles != nullptr && part < shuffles->parts.size(); ++part) {
        std::memcpy((part == 0 ? shuffle.bytes : shuffle.swaps[part - 1]).data(),
                    &shuffles->parts[part][row * kLaneBytes], kLaneBytes);
      }
      const std::size_t offset = shuffles != nullptr ? shuffles->offsets[row] : row * kLaneBytes;
      add_shuffled(merged, reinterpret_cast<const std::uint8_t*>(tile) + offset, shuffle);
    }
    for (std::size_t half = 0; half < 2; ++half) {
      std::uint64_t& own = run.tile[2 * row + half];
      if (run.marks != nullptr) run.marks[2 * row + half] |= merged[half] & ~own;
      count += std::popcount(own |= merged[half]);
    }
  }
  return count;
}

#else

namespace hn = hwy::HWY_NAMESPACE;

template <class D>
HWY_INLINE hn::Vec<D> gather_rows(D d, const std::uint8_t* base, const std::uint32_t* offsets) {
  constexpr std::size_t kRows = hn::MaxLanes(D()) / kLaneBytes;
  if constexpr (kRows == 1) {
    return hn::LoadU(d, base + offsets[0]);
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, gather_rows(half, base, offsets + kRows / 2),
                       gather_rows(half, base, offsets));
  }
}

template <int kApart, class D>
HWY_INLINE hn::Vec<D> swap_bits(D d, hn::Vec<D> bytes, hn::Vec<D> mask) {
  const hn::Repartition<std::uint64_t, D> words;
  const auto bits = hn::BitCast(words, bytes);
  const auto differ =
      hn::And(hn::Xor(bits, hn::ShiftRight<kApart>(bits)), hn::BitCast(words, mask));
  return hn::BitCast(d, hn::Xor(hn::Xor(bits, differ), hn::ShiftLeft<kApart>(differ)));
}

template <class D>
HWY_INLINE hn::Vec<D> shuffle_lanes(D d, hn::Vec<D> lanes, const LaneShuffle& shuffle) {
  lanes = hn::TableLookupBytes(lanes, hn::LoadDup128(d, shuffle.bytes.data()));
  lanes = swap_bits<4>(d, lanes, hn::LoadDup128(d, shuffle.swaps[0].data()));
  lanes = swap_bits<2>(d, lanes, hn::LoadDup128(d, shuffle.swaps[1].data()));
  return swap_bits<1>(d, lanes, hn::LoadDup128(d, shuffle.swaps[2].data()));
}

/// Pulls whole strips of `kVectors` vectors, starting at `next_row`, which it advances.
/// A strip stays in registers until every source is in it.
template <std::size_t kVectors, class D>
HWY_INLINE std::uint32_t pull_strips(D d, const LaneRun& run, std::size_t& next_row) {
  constexpr std::size_t kVectorBytes = hn::MaxLanes(D());
  constexpr std::size_t kVectorRows = kVectorBytes / kLaneBytes;
  constexpr std::size_t kStripRows = kVectors * kVectorRows;
  constexpr std::size_t kCacheLine = 64;
  if (next_row + kStripRows > run.rows) return 0;
  const LaneShuffle* shuffles = lane_shuffles().data();
  const LaneSource* const first = run.sources.data();
  const LaneSource* const last = first + run.sources.size();
  const std::uint8_t* const own = run.own;
  std::uint8_t* const out = run.out;
  const hn::Repartition<std::uint64_t, D> words;
  auto counts = hn::Zero(words);

  std::size_t row = next_row;
  for (const std::size_t rows = run.rows; row + kStripRows <= rows; row += kStripRows) {
    const std::size_t at = row * kLaneBytes;
    hn::Vec<D> merged[kVectors];
    STRATA_UNROLLED (v, kVectors) merged[v] = hn::LoadU(d, own + at + v * kVectorBytes);

    for (const LaneSource* source = first; source != last;) {
      const std::size_t reordering = source->reordering;
      hn::Vec<D> alike[kVectors];
      STRATA_UNROLLED (v, kVectors) alike[v] = hn::Zero(d);
      do {
        STRATA_UNROLLED (v, kVectors) {
          if (v * kVectorBytes % kCacheLine == 0) {
            __builtin_prefetch(source->ahead + at + v * kVectorBytes, 0, 2);
          }
          alike[v] = hn::Or(alike[v],
                            gather_rows(d, source->base, source->offsets + row + v * kVectorRows));
        }
        ++source;
      } while (source != last && source->reordering == reordering);
      if (reordering != 0) {
        STRATA_UNROLLED (v, kVectors) alike[v] = shuffle_lanes(d, alike[v], shuffles[reordering]);
      }
      STRATA_UNROLLED (v, kVectors) merged[v] = hn::Or(merged[v], alike[v]);
    }

    auto byte_counts = hn::Zero(d);
    STRATA_UNROLLED (v, kVectors) {
      hn::StoreU(merged[v], d, out + at + v * kVectorBytes);
      byte_counts = hn::Add(byte_counts, hn::PopulationCount(merged[v]));
    }
    counts = hn::Add(counts, hn::SumsOf8(byte_counts));
  }
  next_row = row;
  return static_cast<std::uint32_t>(hn::GetLane(hn::SumOfLanes(words, counts)));
}

std::uint32_t pull_lanes(const LaneRun& run) {
  // As many as leave registers for the shuffle, and divide the usual runs of 24 and 120 rows.
  // Runs of 12 and 60 end with half as many.
  constexpr std::size_t kVectors = HWY_TARGET == HWY_AVX3 ? 6 : 4;
  std::size_t row = 0;
  std::uint32_t count = pull_strips<kVectors>(hn::ScalableTag<std::uint8_t>(), run, row);
  count += pull_strips<kVectors / 2>(hn::ScalableTag<std::uint8_t>(), run, row);
  count += pull_strips<1>(hn::ScalableTag<std::uint8_t>(), run, row);
  return count + pull_strips<1>(hn::Full128<std::uint8_t>(), run, row);
}

template <std::size_t kVectors, class D>
HWY_INLINE std::uint32_t pull_row_strips(D d, const RowRun& run, std::size_t& row) {
  constexpr std::size_t kVectorBytes = hn::MaxLanes(D());
  constexpr std::size_t kVectorRows = kVectorBytes / kLaneBytes;
  if (row + kVectors * kVectorRows > run.rows) return 0;
  const hn::Repartition<std::uint64_t, D> words;
  auto counts = hn::Zero(words);
  for (; row + kVectors * kVectorRows <= run.rows; row += kVectors * kVectorRows) {
    const auto at = [row](std::size_t v) { return row * kLaneBytes + v * kVectorBytes; };
    hn::Vec<D> merged[kVectors];
    STRATA_UNROLLED (v, kVectors) merged[v] = hn::Zero(d);
    for (const auto [tile, shuffles] : run.sources) {
      const auto* base = reinterpret_cast<const std::uint8_t*>(tile);
      if (shuffles == nullptr) {
        STRATA_UNROLLED (v, kVectors) merged[v] = hn::Or(merged[v], hn::LoadU(d, base + at(v)));
        continue;
      }
      const auto& parts = shuffles->parts;
      STRATA_UNROLLED (v, kVectors) {
        auto lanes = gather_rows(d, base, &shuffles->offsets[row + v * kVectorRows]);
        lanes = hn::TableLookupBytes(lanes, hn::LoadU(d, &parts[0][at(v)]));
        lanes = swap_bits<4>(d, lanes, hn::LoadU(d, &parts[1][at(v)]));
        lanes = swap_bits<2>(d, lanes, hn::LoadU(d, &parts[2][at(v)]));
        merged[v] = hn::Or(merged[v], swap_bits<1>(d, lanes, hn::LoadU(d, &parts[3][at(v)])));
      }
    }
    STRATA_UNROLLED (v, kVectors) {
      std::uint8_t* place = reinterpret_cast<std::uint8_t*>(run.tile) + at(v);
      const auto own = hn::LoadU(d, place);
      if (run.marks != nullptr) {
        std::uint8_t* marks = reinterpret_cast<std::uint8_t*>(run.marks) + at(v);
        hn::StoreU(hn::Or(hn::LoadU(d, marks), hn::AndNot(own, merged[v])), d, marks);
      }
      hn::StoreU(hn::Or(own, merged[v]), d, place);
      counts = hn::Add(counts, hn::SumsOf8(hn::PopulationCount(hn::Or(own, merged[v]))));
    }
  }
  return static_cast<std::uint32_t>(hn::GetLane(hn::SumOfLanes(words, counts)));
}

std::uint32_t pull_rows(const RowRun& run) {
  // Tiles have 1, 6, 42 or 336 rows.
  constexpr std::size_t kVectors = HWY_TARGET == HWY_AVX3 ? 10 : 7;
  std::size_t row = 0;
  std::uint32_t count = pull_row_strips<kVectors>(hn::ScalableTag<std::uint8_t>(), run, row);
  count += pull_row_strips<3>(hn::CappedTag<std::uint8_t, 2 * kLaneBytes>(), run, row);
  count += pull_row_strips<1>(hn::CappedTag<std::uint8_t, 2 * kLaneBytes>(), run, row);
  return count + pull_row_strips<1>(hn::Full128<std::uint8_t>(), run, row);
}

#endif

}  // namespace
}  // namespace strata::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace strata::detail {

LaneKernel lane_kernel() { return STRATA_DISPATCH(pull_lanes); }

RowKernel row_kernel() { return STRATA_DISPATCH(pull_rows); }

void RowShuffles::add_row(std::size_t from, unsigned reordering) {
  const LaneShuffle& shuffle = lane_shuffles()[reordering];
  offsets.push_back(static_cast<std::uint32_t>(from * kLaneBytes));
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const auto& bytes = part == 0 ? shuffle.bytes : shuffle.swaps[part - 1];
    parts[part].insert(parts[part].end(), bytes.begin(), bytes.end());
  }
}

}  // namespace strata::detail
#endif
