// The rows of a lane tile. A row has three coordinates: the orders of the second and third groups,
// and the rest of the state. The longest is innermost.
//
// Where parity rules out half of the states, two orders of one group share a row: those that differ
// in the names of its first two pieces. Moves do not read names, so they take rows to rows.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "engine/methods/tiled/lane.hpp"
#include "puzzles/encoding/tiles/grouping.hpp"

namespace strata::puzzles {

/// A taller tile is pulled in parts, so that threads can share it.
inline constexpr std::size_t kRowsPerPart = 4096;
/// Coordinates 1 and 2 are those groups' orders, and this one is the rest.
inline constexpr std::size_t kRest = 0;

inline std::size_t count_orders(std::size_t pieces) {
  return pieces <= 1 ? 1 : pieces * count_orders(pieces - 1);
}

/// The order that shares a row with this one.
inline unsigned twin_of(unsigned rank, std::size_t pieces) {
  detail::Order order = detail::unrank_order(rank, pieces);
  for (std::uint8_t& piece : order) piece ^= piece < 2 ? 1 : 0;
  return detail::rank_order(order, pieces);
}

/// The rows of a group's orders.
struct OrderRows {
  OrderRows() = default;
  OrderRows(std::size_t pieces, bool is_halved) {
    for (unsigned rank = 0; rank < count_orders(pieces); ++rank) {
      if (is_halved && detail::is_odd_order(rank)) continue;
      const unsigned twin = is_halved ? twin_of(rank, pieces) : rank;
      row_of[rank] = row_of[twin] = static_cast<std::uint8_t>(orders.size());
      orders.push_back({static_cast<std::uint8_t>(rank), static_cast<std::uint8_t>(twin)});
    }
  }

  std::array<std::uint8_t, detail::kLaneOrders> row_of{};
  /// For each row, its even order and its odd one, or else its only order twice.
  std::vector<std::array<std::uint8_t, 2>> orders;
};

struct RowShape {
  RowShape(const Grouping& grouping, std::size_t rests)
      : sizes{rests, count_orders(grouping.counts[1]), count_orders(grouping.counts[2])} {
    if (grouping.halved != 0) sizes[grouping.halved] /= 2;
    std::ranges::sort(inner_first, std::greater(),
                      [&](std::size_t axis) { return std::pair(sizes[axis], axis); });
    for (const std::size_t axis : inner_first) {
      strides[axis] = rows;
      rows *= sizes[axis];
    }
    part_rows = std::min(rows, run() > kRowsPerPart ? kRowsPerPart : kRowsPerPart / run() * run());
  }

  std::size_t run() const { return sizes[inner_first[0]]; }

  std::array<std::size_t, 3> sizes;
  std::array<std::size_t, 3> inner_first{0, 1, 2};
  std::array<std::size_t, 3> strides{};
  std::size_t rows = 1;
  std::size_t part_rows;
};

}  // namespace strata::puzzles
