// The inner loop for tiles that are matrices of bits, whose rows and columns a move permutes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "strata/detail/space.hpp"

namespace strata::detail {

/// The kernel transposes panels of this shape. A row is a whole number of panels wide.
inline constexpr std::size_t kMatrixPanelRows = 64;
inline constexpr std::size_t kMatrixPanelColumns = 256;

/// Which word a column becomes when its rows are transposed.
constexpr std::uint16_t transposed_word(std::size_t column) {
  const std::size_t within = column % kMatrixPanelColumns;
  return static_cast<std::uint16_t>(column - within + within % 64 * (kMatrixPanelColumns / 64) +
                                    within / 64);
}

struct MatrixSource {
  const Word* base;
  /// The row that each row of the run comes from.
  const std::uint16_t* rows;
  /// The column that each column goes to, both as `transposed_word` numbers them.
  const std::uint16_t* columns;
};

struct MatrixRun {
  std::span<const MatrixSource> sources;
  std::size_t rows;
  std::size_t row_words;
  const Word* own;
  Word* out;
};

/// Stores `own` and all the permuted sources in `out`. Returns how many bits that sets.
using MatrixKernel = std::uint32_t (*)(const MatrixRun& run);

MatrixKernel matrix_kernel();

}  // namespace strata::detail
