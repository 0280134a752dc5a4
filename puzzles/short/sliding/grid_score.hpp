// The score of a beam on a rectangle with one hole and different pieces, as tables.
// docs/beams-and-phases.md explains its terms.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/core/memory.hpp"
#include "puzzles/short/sliding/slide_board.hpp"

namespace strata::puzzles {

/// A board's cells in reading order, if every slide is a step along a row or column, and every
/// such step is a slide.
struct Rectangle {
  /// A cell must fit a byte.
  static constexpr int kMostSide = 16;

  static std::optional<Rectangle> of(const SlideBoard& board);

  int rows = 0;
  int columns = 0;
};

/// A piece is known by its home cell.
struct GridScore {
  /// Throws OutOfMemory.
  GridScore(Rectangle shape, int hole_home, detail::MemoryBudget& memory);

  /// A piece in a cell.
  struct Place {
    std::uint64_t key;
    std::int32_t cost;
    /// How hard it pulls the hole towards it. It is 0 only at home.
    std::int16_t pull;
    /// Its way home, as a number below `offsets`.
    std::uint8_t offset;
  };
  struct Square {
    std::int32_t x;
    std::int32_t y;
    std::int32_t hole_cost;
  };
  /// Another piece whose home is near in the same row or column.
  struct Partner {
    /// Where their table starts in `pair_costs`.
    std::uint32_t table;
    std::uint8_t piece;
  };
  static constexpr int kPartnersEachWay = 3;
  /// What one unit of a pair's cost is worth.
  static constexpr std::int32_t kPairUnit = 2048;

  std::size_t cells;
  std::size_t offsets;
  std::vector<Square> squares;
  /// By piece, and then by cell.
  detail::Buffer<Place> places;
  /// By piece. Those that it lacks have a table of zeros.
  std::vector<std::array<Partner, std::size_t{4} * kPartnersEachWay>> partners;
  /// Tables by the offset of the piece, and then by that of its partner.
  std::vector<std::int8_t> pair_costs;
  detail::Lease lease;
};

}  // namespace strata::puzzles
