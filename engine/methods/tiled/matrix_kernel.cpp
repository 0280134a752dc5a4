// Rows are permuted as they are loaded. Once 64 of them are transposed a column is a word, so the
// columns are permuted as they are stored. The merged sources are transposed back just once.
#include "engine/methods/tiled/matrix_kernel.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "engine/core/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/methods/tiled/matrix_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace strata::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t kPanelWords = kMatrixPanelColumns / 64;
using Words = hn::CappedTag<Word, kPanelWords>;
using Rows = std::array<const Word*, kMatrixPanelRows>;

/// Between rows that lie `kApart` apart, trades the bits that lie `kShift` apart.
template <std::size_t kApart, int kShift>
HWY_INLINE void trade_bits(hn::Vec<Words>* rows) {
  const auto mask = hn::Set(Words(), ~Word{0} / ((Word{1} << kShift) + 1));
  STRATA_UNROLLED (row, 8) {
    if ((row & kApart) != 0) continue;
    const auto differ =
        hn::And(hn::Xor(hn::ShiftRight<kShift>(rows[row]), rows[row + kApart]), mask);
    rows[row] = hn::Xor(rows[row], hn::ShiftLeft<kShift>(differ));
    rows[row + kApart] = hn::Xor(rows[row + kApart], differ);
  }
}

/// Half of a transposition: three of its six stages, on eight rows at a time that lie `kStep`
/// apart. `row_at` may point into the panel. False if no bit is set.
template <int kStep, class RowAt>
HWY_INLINE bool transpose_half(RowAt row_at, Word* panel) {
  const Words d;
  auto any = hn::Zero(d);
  for (std::size_t group = 0; group < 8; ++group) {
    const std::size_t first = group * 8 / kStep;
    for (std::size_t word = 0; word < kPanelWords; word += hn::MaxLanes(d)) {
      hn::Vec<Words> rows[8];
      STRATA_UNROLLED (i, 8) rows[i] = hn::LoadU(d, row_at(first + i * kStep) + word);
      STRATA_UNROLLED (i, 8) any = hn::Or(any, rows[i]);
      trade_bits<4, 4 * kStep>(rows);
      trade_bits<2, 2 * kStep>(rows);
      trade_bits<1, kStep>(rows);
      STRATA_UNROLLED (i, 8) {
        hn::StoreU(rows[i], d, panel + (first + i * kStep) * kPanelWords + word);
      }
    }
  }
  return !hn::AllTrue(d, hn::Eq(any, hn::Zero(d)));
}

/// Spare rows repeat the last.
HWY_INLINE Rows rows_of(const MatrixRun& run, std::size_t source, std::size_t first) {
  const MatrixSource& from = run.sources[source];
  Rows rows;
  for (std::size_t i = 0; i < kMatrixPanelRows; ++i) {
    rows[i] = from.base + from.rows[std::min(first + i, run.rows - 1)] * run.row_words;
  }
  return rows;
}

HWY_INLINE void merge_rows(const Rows& rows, const Rows& ahead, const std::uint16_t* columns,
                           std::span<Word> merged) {
  alignas(64) Word panel[kMatrixPanelColumns];
  for (std::size_t word = 0; word * 64 < merged.size(); word += kPanelWords) {
    const auto load = [&](std::size_t row) HWY_ATTR {
      __builtin_prefetch(ahead[row] + word, 0, 2);
      return rows[row] + word;
    };
    if (!transpose_half<1>(load, panel)) continue;
    transpose_half<8>([&](std::size_t row) HWY_ATTR { return panel + row * kPanelWords; }, panel);
    const std::uint16_t* to = columns + word * 64;
    STRATA_UNROLLED (i, kMatrixPanelColumns) merged[to[i]] |= panel[i];
  }
}

std::uint32_t pull_matrix(const MatrixRun& run) {
  std::vector<Word> merged(run.row_words * 64);
  std::uint32_t count = 0;
  for (std::size_t first = 0; first < run.rows; first += kMatrixPanelRows) {
    std::ranges::fill(merged, 0);
    Rows rows = rows_of(run, 0, first);
    for (std::size_t source = 0; source < run.sources.size(); ++source) {
      const Rows ahead = source + 1 < run.sources.size()
                             ? rows_of(run, source + 1, first)
                             : rows_of(run, 0, first + kMatrixPanelRows);
      merge_rows(rows, ahead, run.sources[source].columns, merged);
      rows = ahead;
    }
    for (std::size_t word = 0; word < run.row_words; word += kPanelWords) {
      Word* panel = &merged[word * 64];
      const auto row_at = [&](std::size_t row) HWY_ATTR { return panel + row * kPanelWords; };
      transpose_half<1>(row_at, panel);
      transpose_half<8>(row_at, panel);
      for (std::size_t row = first; row < std::min(run.rows, first + kMatrixPanelRows); ++row) {
        STRATA_UNROLLED (i, kPanelWords) {
          const std::size_t at = row * run.row_words + word + i;
          run.out[at] = run.own[at] | row_at(row - first)[i];
          count += std::popcount(run.out[at]);
        }
      }
    }
  }
  return count;
}

}  // namespace
}  // namespace strata::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace strata::detail {

MatrixKernel matrix_kernel() { return STRATA_DISPATCH(pull_matrix); }

}  // namespace strata::detail
#endif
