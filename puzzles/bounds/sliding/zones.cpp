#include "puzzles/bounds/sliding/zones.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include "engine/core/levels.hpp"
#include "engine/core/shared_buffer.hpp"
#include "puzzles/encoding/ranks/multiset_ranks.hpp"

namespace strata::puzzles {
namespace {

using detail::TileId;

constexpr std::size_t kZonesPerTask = 512;

double cell_sets(std::size_t cells, std::size_t size) {
  return size > cells ? 0 : std::round(MultisetRanks::size_for(std::array{size, cells - size}));
}

/// The next larger number with as many bits.
CellSet next_cell_set(CellSet cells) {
  const CellSet carried = cells + (cells & -cells);
  return carried | (carried ^ cells) >> (2 + std::countr_zero(cells));
}

}  // namespace

/// For each chunk of the board and each number of cells before it, what its cells add to a rank.
std::vector<std::uint32_t> Zones::chunk_ranks(std::size_t board_cells) {
  constexpr std::size_t kRows = PieceOrders::kMostPieces + 1;
  std::array<std::array<std::uint32_t, kRows + kChunkCells>, BoardGraph::kMostCells> choose{};
  for (std::size_t cell = 0; cell < choose.size(); ++cell) {
    choose[cell][0] = 1;
    for (std::size_t size = 1; cell > 0 && size < kRows; ++size) {
      choose[cell][size] = choose[cell - 1][size] + choose[cell - 1][size - 1];
    }
  }
  const std::size_t rows = detail::divide_up(board_cells, kChunkCells) * kRows;
  std::vector<std::uint32_t> ranks(rows << kChunkCells);
  detail::for_each_step(rows, 2, {}, [&](std::size_t row) {
    std::uint32_t* entries = &ranks[row << kChunkCells];
    for (CellSet cells = 1; cells < cell_bit(kChunkCells); ++cells) {
      const std::size_t last = std::bit_width(cells) - 1;
      entries[cells] = entries[cells ^ cell_bit(last)] +
                       choose[row / kRows * kChunkCells + last][row % kRows + std::popcount(cells)];
    }
  });
  return ranks;
}

Zones::Zones(const BoardGraph& board, std::size_t pieces, const detail::Context& context)
    : board_(board),
      pieces_(pieces),
      orders_(pieces),
      chunk_ranks_(chunk_ranks(board.cells())),
      record_bytes_(std::bit_ceil(sizeof(TileId) + board.cells())) {
  find_regions(context);
  link(context);
}

double Zones::count_for(const BoardGraph& board, std::size_t pieces) {
  // The fuller the board, the more often the pattern cuts the other cells apart.
  constexpr double kExtraRegions = 7;
  const double fullness = static_cast<double>(pieces) / static_cast<double>(board.cells());
  return cell_sets(board.cells(), pieces) * (1 + kExtraRegions * fullness * fullness);
}

double Zones::links_for(const BoardGraph& board, std::size_t pieces) {
  double slides = 0;
  for (const CellSet next : board.neighbours) slides += std::popcount(next);
  return slides * cell_sets(board.cells() - 2, pieces - 1) / count_for(board, pieces);
}

void Zones::find_regions(const detail::Context& context) {
  const auto count = static_cast<std::size_t>(cell_sets(board_.cells(), pieces_));
  const auto sets = detail::shared_buffer<CellSet>(context, count);
  const detail::Buffer<TileId> firsts(context.memory, count + 1);
  records_ = detail::shared_buffer<std::uint8_t>(context, count * record_bytes_);
  sets[0] = cell_bit(pieces_) - 1;
  for (std::size_t rank = 1; rank < count; ++rank) sets[rank] = next_cell_set(sets[rank - 1]);
  const auto for_each_set = [&](const auto& visit) {
    for_each_index(context, {"link", count, kZonesPerTask}, [&](std::size_t rank) {
      visit(rank, (cell_bit(board_.cells()) - 1) & ~sets[rank], &records_[rank * record_bytes_]);
    });
  };

  for_each_set([&](std::size_t rank, CellSet open, std::uint8_t* record) {
    for (std::uint8_t region = 0; open != 0; firsts[rank + 1] = ++region) {
      const CellSet cells = board_.flood(open & -open, open);
      detail::for_each_bit(cells, 0,
                           [&](std::size_t cell) { record[sizeof(TileId) + cell] = region; });
      open ^= cells;
    }
  });
  std::partial_sum(firsts.data(), firsts.data() + firsts.size(), firsts.data());
  zones_ = detail::shared_buffer<Zone>(context, firsts[count]);
  for_each_set([&](std::size_t rank, CellSet open, std::uint8_t* record) {
    std::memcpy(record, &firsts[rank], sizeof(TileId));
    TileId next = firsts[rank];
    detail::for_each_bit(open, 0, [&](std::uint64_t cell) {
      if (zone_in(record, cell) == next) zones_[next++] = {sets[rank], cell};
    });
  });
}

/// Calls `visit(cell, hole)` for each piece of the pattern that can slide into the hole's region.
template <class Visit>
void Zones::for_each_slide(Zone zone, Visit visit) const {
  const std::uint8_t* regions = record_of(zone.cells) + sizeof(TileId);
  detail::for_each_bit(zone.cells, 0, [&](std::size_t cell) {
    detail::for_each_bit(board_.neighbours[cell] & ~zone.cells, 0, [&](std::size_t hole) {
      if (regions[hole] == regions[zone.hole]) visit(cell, hole);
    });
  });
}

void Zones::link(const detail::Context& context) {
  const auto for_each_zone = [&](const auto& visit) {
    for_each_index(context, {"link", count(), kZonesPerTask}, visit);
  };
  first_links_ = {context.memory, count() + 1};
  for_each_zone([&](std::size_t zone) {
    for_each_slide(zones_[zone], [&](std::size_t, std::size_t) { ++first_links_[zone + 1]; });
  });
  const std::span<std::uint32_t> firsts = first_links_.span();
  most_links_ = std::ranges::max(firsts);
  std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
  links_ = detail::shared_buffer<TileId>(context, firsts.back() + std::size_t{1});
  shifts_ = detail::shared_buffer<std::uint8_t>(context, links_.size());
  for_each_zone([&](std::size_t zone) {
    const CellSet before = zones_[zone].cells;
    std::size_t link = firsts[zone];
    for_each_slide(zones_[zone], [&](std::size_t cell, std::size_t hole) {
      const CellSet after = before ^ cell_bit(cell) ^ cell_bit(hole);
      links_[link] = zone_in(record_of(after), cell);
      shifts_[link++] = PieceOrders::shift(cells_before(before, cell), cells_before(after, hole));
    });
  });
}

}  // namespace strata::puzzles
