// The inner loop of IDA* on a sliding board. The bound is a sum of pattern tables, for the board
// and for its mirror image. A node carries each pattern's place, and a slide updates only one.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "engine/search/heuristic.hpp"
#include "puzzles/bounds/move_pruning.hpp"
#include "puzzles/bounds/sliding/zone_table.hpp"

namespace strata::puzzles {

/// A way to look at the board that keeps every distance.
struct BoardView {
  std::array<std::uint8_t, BoardGraph::kMostCells> cells;
  std::array<std::uint8_t, BoardGraph::kMostCells> labels;
};

struct SlidingTables {
  static constexpr std::size_t kMostViews = 2;
  static constexpr std::uint8_t kNoPattern = UINT8_MAX;

  /// A node is a head, each table's `Tracked` in each view, and the label in each cell.
  struct Head {
    MovePruning::History history : 24;
    std::uint32_t hole : 8;
    std::array<std::uint16_t, kMostViews> sums;
  };
  /// A pattern's place, and its depth modulo 4.
  using Tracked = std::uint64_t;

  static Tracked track(PatternPlace place, unsigned depth) {
    return place.cells << 24 | Tracked{place.order.lane} << 9 | Tracked{place.order.bit} << 2 |
           depth % 4;
  }
  static PatternPlace place_in(Tracked tracked) {
    return {tracked >> 24,
            {static_cast<std::uint16_t>(tracked >> 9 & 0x7FFF),
             static_cast<std::uint8_t>(tracked >> 2 & 0x7F)}};
  }

  std::size_t offset_of(std::size_t table, std::size_t view) const {
    return sizeof(Head) + (table * views.size() + view) * sizeof(Tracked);
  }
  std::size_t board_offset() const { return offset_of(tables.size(), 0); }
  std::size_t node_bytes() const {
    return detail::divide_up(board_offset() + goal.size(), 16) * 16;
  }

  struct Slide {
    std::uint8_t cell;
    std::uint8_t hole;
  };

  std::shared_ptr<const BoardGraph> board;
  MovePruning pruning;
  /// The slide of each move.
  std::vector<Slide> slides;
  std::vector<std::uint8_t> goal;
  std::vector<BoardView> views;
  std::vector<ZoneTable> tables;
  /// By label: its table, or `kNoPattern` for a piece that counts its Manhattan distance.
  std::vector<std::uint8_t> table_of;
  /// A piece's Manhattan distance from home, by label and then by cell.
  std::vector<std::array<std::uint8_t, BoardGraph::kMostCells>> from_home;
};

/// Does `Heuristic::expand`.
using SlidingKernel = void (*)(const SlidingTables& tables, const std::byte* parents,
                               std::size_t count, std::uint32_t left, detail::NodeList& children);

SlidingKernel sliding_kernel();

}  // namespace strata::puzzles
