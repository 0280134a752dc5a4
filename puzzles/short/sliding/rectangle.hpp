// The geometry of a sliding board that is a plain rectangle.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdlib>
#include <optional>

#include "puzzles/short/sliding/slide_board.hpp"

namespace strata::puzzles {

/// In columns and rows.
struct GridVector {
  int x = 0;
  int y = 0;

  int steps() const { return std::abs(x) + std::abs(y); }
  int square() const { return x * x + y * y; }
  GridVector clamped(GridVector most) const {
    return {std::clamp(x, -most.x, most.x), std::clamp(y, -most.y, most.y)};
  }
  GridVector operator+(GridVector other) const { return {x + other.x, y + other.y}; }
  GridVector operator-(GridVector other) const { return {x - other.x, y - other.y}; }
  GridVector operator-() const { return {-x, -y}; }
  friend auto operator<=>(const GridVector&, const GridVector&) = default;
};

/// A board's cells in reading order, if every slide is a step along a row or column, and every
/// such step is a slide.
struct Rectangle {
  /// A cell must fit a byte.
  static constexpr int kMostSide = 16;

  static std::optional<Rectangle> of(const SlideBoard& board);

  int cells() const { return rows * columns; }
  GridVector at(int cell) const { return {cell % columns, cell / columns}; }
  int cell_at(GridVector place) const { return place.y * columns + place.x; }
  bool contains(GridVector place) const {
    return place.x >= 0 && place.x < columns && place.y >= 0 && place.y < rows;
  }
  /// Points at the walls that a cell touches.
  GridVector walls_by(GridVector place) const {
    const auto side = [](int at, int size) { return (at == size - 1 ? 1 : 0) - (at == 0 ? 1 : 0); };
    return {side(place.x, columns), side(place.y, rows)};
  }

  int rows = 0;
  int columns = 0;
};

}  // namespace strata::puzzles
