// What a tiled search knows about each tile, and the pass that uses it to skip work.
// Where the tiles are (in memory, on disk, in other processes) is the caller's business.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/core/context.hpp"
#include "engine/core/shared_counter.hpp"
#include "engine/methods/tiled/tiling.hpp"

namespace strata::detail {

/// Tiles or sections in a row.
struct Range {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - begin; }
  bool contains(std::size_t item) const { return item - begin < size(); }
  std::size_t operator[](std::size_t i) const { return begin + i; }
  /// One of `count` nearly equal parts.
  Range share(std::size_t which, std::size_t count) const {
    return {begin + size() * which / count, begin + size() * (which + 1) / count};
  }
};

/// Where one pull reads its own tile, and where it writes it.
struct TilePlaces {
  const Word* own;
  Word* out;
};

class TileStatus {
 public:
  /// Starts with the states at these indices.
  TileStatus(const Tiling& tiling, std::span<const std::uint64_t> seeds, Context context);

  /// Forgets every tile, and starts again with these seeds.
  void restart(std::span<const std::uint64_t> seeds);

  const TileShape& shape() const { return shape_; }
  Range all() const { return {0, shape_.tiles}; }

  /// Only a tile that grew in the last layer has anything new to give.
  bool grew(std::size_t tile) const { return grew_[tile] != 0; }
  /// The tile has grown in the layer that is under way.
  bool growing(std::size_t tile) const { return growing_[tile] != 0; }
  bool full(std::size_t tile) const { return full_[tile] != 0; }
  bool any_grew(Range tiles) const { return any_set(grew_, tiles); }
  bool any_growing(Range tiles) const { return any_set(growing_, tiles); }

  /// Pulls into each of the tiles from its sources that grew and that `locate(source)` finds.
  /// `places(tile, part)` is asked only for tiles that have such a source.
  template <class Tiles, class Locate, class Places>
  void pull_into(const Tiles& tiles, bool is_layer, Locate locate, Places places);

  /// Pulls every part of one tile. Returns whether it grew.
  bool pull_whole(TilePull whole);

  /// Notes states that are new in this layer, and were found by trying so many neighbours.
  /// One thread at a time.
  void add_pushed(std::span<const std::uint64_t> indices, std::size_t edges);

  /// The tiles `among` these that have a source in the range, in no order.
  std::vector<TileId> readers_of(Range sources, Range among) const;

  /// Calls `visit(source)` for each source, perhaps repeatedly, that the tile would pull from.
  template <class Visit>
  void for_each_useful_source(std::size_t tile, Visit visit) const {
    if (full(tile)) return;
    for (const TileId source : tiling_.sources(static_cast<TileId>(tile))) {
      if (source != kNoTile && grew(source)) visit(source);
    }
  }

  /// Makes `growing` into `grew`. Returns the states found and the bytes touched in the layer.
  LayerReport close_layer();

  /// The whole record, for checkpoints and other processes. Call `recount` after changing it.
  std::span<std::uint32_t> counts(Range range) const {
    return counts_.span().subspan(range.begin * parts_, range.size() * parts_);
  }
  std::span<std::uint8_t> grew_flags() const { return grew_.span().first(shape_.tiles); }
  void recount();

 private:
  template <class Locate>
  std::size_t locate_grown(std::span<const TileId> sources, const Locate& locate,
                           const Word** located) const;
  static bool any_set(const Buffer<std::uint8_t>& flags, Range tiles) {
    return std::count(flags.data() + tiles.begin, flags.data() + tiles.end, 1) > 0;
  }
  /// With no branch, since in a thin layer this is most of the work.
  bool any_grew(std::span<const TileId> links) const {
    unsigned any = 0;
    for (const TileId source : links) any |= grew_[std::min<std::size_t>(source, shape_.tiles)];
    return any != 0;
  }
  /// Counts the states, and flags their tiles.
  void plant(std::span<const std::uint64_t> indices, const Buffer<std::uint8_t>& flags);
  void note_if_full(TileId tile);
  /// Returns how many states are new.
  std::uint32_t pull(const TilePull& pull, const TilePull& next);

  const Tiling& tiling_;
  TileShape shape_;
  std::size_t parts_;
  Context context_;
  Buffer<std::uint32_t> counts_;
  /// `grew_` and `growing_` end with a zero, which stands for `kNoTile`.
  Buffer<std::uint8_t> grew_;
  Buffer<std::uint8_t> growing_;
  Buffer<std::uint8_t> full_;
  SharedCounter found_;
  SharedCounter parts_touched_;
  std::uint64_t edges_pushed_ = 0;
};

/// Returns how many of the sources it found.
template <class Locate>
std::size_t TileStatus::locate_grown(std::span<const TileId> sources, const Locate& locate,
                                     const Word** located) const {
  std::size_t found = 0;
  for (const TileId source : sources) {
    *located = source != kNoTile && grew(source) ? locate(source) : nullptr;
    found += *located++ != nullptr ? 1 : 0;
  }
  return found;
}

template <class Tiles, class Locate, class Places>
void TileStatus::pull_into(const Tiles& tiles, bool is_layer, Locate locate, Places places) {
  constexpr std::size_t kTileWordsPerTask = 4096;
  const auto pull_chunk = [&](std::size_t begin, std::size_t end) {
    // Each pull is prepared one step early, so that the one before it can prefetch for it.
    std::vector<const Word*> sources(2 * shape_.links);
    std::size_t spare = 0;
    TilePull waiting;
    std::uint64_t found = 0;
    std::uint64_t touched = 0;
    for (std::size_t item = begin; item < end; ++item) {
      const std::size_t place_in_list = parts_ == 1 ? item : item / parts_;
      const auto tile = static_cast<TileId>(tiles[place_in_list]);
      if (full(tile)) continue;
      const std::span<const TileId> links = tiling_.sources(tile);
      if (!any_grew(links)) continue;
      const Word** located = sources.data() + spare;
      const std::size_t useful = locate_grown(links, locate, located);
      if (useful == 0) continue;
      const std::size_t part = item - place_in_list * parts_;
      const TilePlaces place = places(tile, part);
      const TilePull next{tile, part, place.own, place.out, located};
      if (waiting.tile != kNoTile) found += pull(waiting, next);
      waiting = next;
      spare = shape_.links - spare;
      touched += useful + 2;
    }
    if (waiting.tile != kNoTile) found += pull(waiting, waiting);
    found_ += found;
    parts_touched_ += touched;
  };
  const std::size_t grain = divide_up(kTileWordsPerTask, shape_.part_words);
  for_each_chunk(context_, {"pull", tiles.size() * parts_, grain, is_layer}, pull_chunk);
}

}  // namespace strata::detail
