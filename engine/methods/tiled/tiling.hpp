// A tiling cuts the bitset of all states into equal tiles, so that a move maps whole tiles onto
// whole tiles. docs/tiles.md teaches the method.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "strata/detail/space.hpp"

namespace strata::detail {

using TileId = std::uint32_t;
inline constexpr TileId kNoTile = ~TileId{0};

/// What a search keeps about each part of a tile, at most.
inline constexpr std::size_t kStatusBytesPerPart = 8;

struct TileShape {
  std::size_t tiles = 0;
  std::size_t words = 0;
  /// A tall tile is pulled in parts of this many words, so that several threads can share it.
  std::size_t part_words = 0;
  /// The most sources that a tile has.
  std::size_t links = 0;

  std::size_t parts() const { return (words + part_words - 1) / part_words; }
  std::size_t tile_bytes() const { return words * sizeof(Word); }
};

/// One step of a layer: `out` = `own` and all that lies one move outward of the sources.
/// Every pointer is to the start of a tile. `own` may be `out`; no source is.
struct TilePull {
  TileId tile = kNoTile;
  std::size_t part = 0;
  const Word* own = nullptr;
  Word* out = nullptr;
  /// One for each of `Tiling::sources(tile)`; null for those to leave out.
  const Word* const* sources = nullptr;
};

class Tiling : public Indexing {
 public:
  virtual TileShape shape() const = 0;
  /// `shape().links` tiles, each one move inward of this one, or `kNoTile`.
  virtual std::span<const TileId> sources(TileId tile) const = 0;
  /// How many of the tile's bits stand for states.
  virtual std::uint64_t capacity(TileId tile) const = 0;
  /// Returns the number of states in the part. `next` is the likely next pull, to prefetch for.
  virtual std::uint32_t pull(const TilePull& pull, const TilePull& next) const = 0;

  std::uint64_t size() const final { return shape().tiles * shape().words * 64; }
};

}  // namespace strata::detail
