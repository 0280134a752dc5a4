// Bit boards: one bit for each square of a rectangle, in reading order.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// The widest bit board. A search uses 64 bits where they are enough.
using Squares = __uint128_t;
inline constexpr std::size_t kMostSquares = 128;

constexpr unsigned first_square(std::uint64_t squares) { return std::countr_zero(squares); }
constexpr unsigned first_square(Squares squares) {
  const auto high = static_cast<std::uint64_t>(squares >> 64);
  const auto low = static_cast<std::uint64_t>(squares);
  return low != 0 ? first_square(low) : 64 + first_square(high);
}

/// Every square up to the last of these.
constexpr std::uint64_t up_to_last(std::uint64_t squares) {
  return squares == 0 ? 0 : ~std::uint64_t{0} >> std::countl_zero(squares);
}
constexpr Squares up_to_last(Squares squares) {
  const auto high = static_cast<std::uint64_t>(squares >> 64);
  if (high == 0) return up_to_last(static_cast<std::uint64_t>(squares));
  return Squares{up_to_last(high)} << 64 | ~std::uint64_t{0};
}

template <class Mask>
struct BoardMasks {
  explicit BoardMasks(const Grid& grid)
      : columns(static_cast<unsigned>(grid.columns)), down(grid.rows > 1 ? columns : 0) {
    for (std::size_t row = 0; row < grid.rows; ++row) left_edge |= Mask{1} << row * columns;
    right_edge = left_edge << (columns - 1);
    all = up_to_last(right_edge);
  }

  Mask row_of(unsigned square) const {
    return ((Mask{2} << (columns - 1)) - 1) << (square - square % columns);
  }
  Mask column_of(unsigned square) const { return left_edge << square % columns; }
  /// These squares and their neighbours.
  Mask grown(Mask squares) const {
    const Mask sideways = (squares & ~right_edge) << 1 | (squares & ~left_edge) >> 1;
    return (squares | sideways | squares << down | squares >> down) & all;
  }
  /// The part of `within` that is connected to `squares`.
  Mask flood(Mask squares, Mask within) const {
    for (Mask before = 0; squares != before;) {
      before = squares;
      squares = grown(squares) & within;
    }
    return squares;
  }

  unsigned columns;
  /// The shift to the next row. With one row it could be a whole mask long, so it is 0.
  unsigned down;
  Mask left_edge = 0;
  Mask right_edge = 0;
  Mask all = 0;
};

}  // namespace strata::puzzles
