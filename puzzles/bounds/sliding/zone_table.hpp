// How many moves of its own pieces a pattern is from its goal, in one bit a state.
//
// A slide on a bipartite board changes that number by exactly one. So a search that knows it
// modulo 4 before a slide needs only its second bit afterwards.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/tables/table_cache.hpp"
#include "puzzles/bounds/sliding/zones.hpp"
#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// The label in each cell.
using BoardLabels = std::span<const std::uint8_t>;

/// Where a pattern's pieces are, but for the hole.
struct PatternPlace {
  CellSet cells = 0;
  PieceOrders::Place order{};
};

class ZoneTable {
 public:
  /// The pattern is the pieces that the goal has in `homes`. Throws OutOfMemory.
  ZoneTable(const Model& model, std::shared_ptr<const Zones> zones, CellSet homes,
            const detail::TableCache& cache, const detail::Context& context);

  static std::uint64_t key_for(std::uint64_t fingerprint, CellSet homes);

  const Zones& zones() const { return *zones_; }
  PatternPlace place_of(BoardLabels board) const;
  std::uint64_t index_of(detail::TileId zone, PieceOrders::Place order) const {
    return (zone * lanes_ + order.lane) * 8 * detail::kLaneBytes + order.bit;
  }
  const detail::Word* word_at(std::uint64_t index) const { return &bits_[index / 64]; }
  unsigned second_bit(std::uint64_t index) const { return *word_at(index) >> index % 64 & 1; }

  /// The exact depth, by a walk to the goal. `kOutside` if there is no way there.
  std::uint32_t depth_of(PatternPlace place, std::size_t hole) const;

 private:
  class Tiles;

  std::shared_ptr<const Zones> zones_;
  std::size_t lanes_;
  CellSet homes_;
  /// By label: its number within the pattern, or more than any has.
  std::vector<std::uint8_t> numbers_;
  std::uint64_t goal_ = 0;
  detail::Buffer<detail::Word> bits_;
};

}  // namespace strata::puzzles
