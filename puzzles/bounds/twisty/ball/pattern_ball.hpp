// Which of a pattern's states lie within a radius of the goal, in one bit each.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/core/context.hpp"
#include "engine/tables/table_cache.hpp"
#include "puzzles/bounds/twisty/ball/ball_pattern.hpp"
#include "puzzles/bounds/twisty/coordinate.hpp"

namespace strata::puzzles {

/// Where the bits of a ball, or of its core, are. It holds no data, so a kernel can keep a copy in
/// registers.
struct BallLayout {
  /// The first byte of the tile with this `tile_key`.
  std::uint8_t* tile(std::uint64_t key) const {
    return tiles + (spot_of(key, pilots, spots) * fold >> 32) * tile_bytes;
  }

  std::span<Pilot> pilots;
  /// A perfect hash gives each tile one of these spots.
  std::uint64_t spots = 0;
  /// The stored tiles for each 2^32 spots.
  std::uint64_t fold = 0;
  std::uint8_t* tiles = nullptr;
  std::size_t tile_bytes = 0;
  /// A tile's bits are by row and then by column.
  std::uint32_t columns = 0;
  /// Each state within so many moves has its bit set. If tiles are folded, so have some others.
  std::uint32_t radius = 0;
};

/// The coordinate of a tile's rows, or of its columns.
struct BallAxis {
  Coordinate coordinate;
  /// By symmetry and then by value.
  std::vector<Coordinate::Value> images;
};

class PatternBall {
 public:
  /// Throws OutOfMemory.
  PatternBall(const StickerPuzzle& puzzle, const BallPattern& pattern,
              const detail::TableCache& cache, const detail::Context& context);
  static std::uint64_t cache_key(const StickerPuzzle& puzzle, const BallPattern& pattern);

  BallLayout whole() const { return layout(0, stored_tiles_, 0); }
  BallLayout core() const { return layout(stored_tiles_, core_tiles(), 1); }
  const BallAxis& rows() const { return axes_[0]; }
  const BallAxis& columns() const { return axes_[1]; }

 private:
  /// The first words. Then come the pilots, the tiles, and those of the core.
  enum Field : std::uint8_t { kRadius, kSpots, kFields };

  std::size_t core_tiles() const { return detail::divide_up(stored_tiles_, kCoreFolding); }
  BallLayout layout(std::size_t first_tile, std::size_t tiles, std::uint32_t moves_less) const;
  void build(const StickerPuzzle& puzzle, const BallPattern& pattern,
             const detail::Context& context);

  detail::Lease lease_;
  std::vector<BallAxis> axes_;
  std::size_t pilots_;
  std::size_t stored_tiles_;
  std::size_t tile_words_ = 0;
  detail::Buffer<detail::Word> words_;
};

}  // namespace strata::puzzles
