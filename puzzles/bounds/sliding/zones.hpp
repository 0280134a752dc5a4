// Where a pattern of so many pieces can be on a board, whichever pieces they are.
//
// A zone is the cells that the pattern fills, and the region of the other cells that holds the
// hole. Within a zone the hole moves for nothing, and a state is an order of the pieces.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "engine/core/context.hpp"
#include "engine/methods/tiled/tiling.hpp"
#include "puzzles/bounds/sliding/board_graph.hpp"
#include "puzzles/bounds/sliding/piece_orders.hpp"

namespace strata::puzzles {

class Zones {
 public:
  struct Zone {
    CellSet cells;
    /// The first cell of the hole's region.
    std::size_t hole;
  };

  /// Keeps a reference to the board. Throws OutOfMemory.
  Zones(const BoardGraph& board, std::size_t pieces, const detail::Context& context);

  /// Guesses: how many zones there are, and how many slides lead out of each.
  static double count_for(const BoardGraph& board, std::size_t pieces);
  static double links_for(const BoardGraph& board, std::size_t pieces);

  const BoardGraph& board() const { return board_; }
  const PieceOrders& orders() const { return orders_; }
  std::size_t count() const { return zones_.size(); }
  std::size_t most_links() const { return most_links_; }

  /// Finding a zone takes two steps, so that a caller can prefetch between them.
  const std::uint8_t* record_of(CellSet cells) const {
    return &records_[rank_of(cells) * record_bytes_];
  }
  static detail::TileId zone_in(const std::uint8_t* record, std::size_t hole) {
    detail::TileId first = 0;
    std::memcpy(&first, record, sizeof first);
    return first + record[sizeof first + hole];
  }

  /// Where each slide out of the zone leads, and how it shifts the order.
  std::span<const detail::TileId> links(std::size_t zone) const {
    return {&links_[first_links_[zone]], &links_[first_links_[zone + 1]]};
  }
  const std::uint8_t* shifts(std::size_t zone) const { return &shifts_[first_links_[zone]]; }

 private:
  /// Cells are ranked so many at a time, by tables that stay in the cache.
  static constexpr std::size_t kChunkCells = 10;

  /// Colexicographic, which is the order of the sets as numbers.
  std::size_t rank_of(CellSet cells) const {
    std::size_t rank = 0;
    for (std::size_t first = 0, chunk = 0; first < board_.cells(); first += kChunkCells, ++chunk) {
      const std::size_t row = chunk * (PieceOrders::kMostPieces + 1) + cells_before(cells, first);
      rank += chunk_ranks_[row << kChunkCells | (cells >> first & (cell_bit(kChunkCells) - 1))];
    }
    return rank;
  }

  static std::vector<std::uint32_t> chunk_ranks(std::size_t board_cells);
  void find_regions(const detail::Context& context);
  void link(const detail::Context& context);
  template <class Visit>
  void for_each_slide(Zone zone, Visit visit) const;

  const BoardGraph& board_;
  std::size_t pieces_;
  PieceOrders orders_;
  std::vector<std::uint32_t> chunk_ranks_;
  /// For each set of cells: its first zone, and then each cell's region.
  std::size_t record_bytes_;
  detail::Buffer<std::uint8_t> records_;
  detail::Buffer<Zone> zones_;
  detail::Buffer<std::uint32_t> first_links_;
  detail::Buffer<detail::TileId> links_;
  detail::Buffer<std::uint8_t> shifts_;
  std::size_t most_links_ = 0;
};

}  // namespace strata::puzzles
