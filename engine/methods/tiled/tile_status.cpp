#include "engine/methods/tiled/tile_status.hpp"

#include <mutex>
#include <numeric>

#include "engine/core/invariant.hpp"

namespace strata::detail {
namespace {

constexpr std::size_t kTilesPerRecount = 2048;

}  // namespace

TileStatus::TileStatus(const Tiling& tiling, std::span<const std::uint64_t> seeds, Context context)
    : tiling_(tiling),
      shape_(tiling.shape()),
      parts_(shape_.parts()),
      context_(std::move(context)),
      counts_(context_.memory, shape_.tiles * parts_),
      grew_(context_.memory, shape_.tiles + 1),
      growing_(context_.memory, shape_.tiles + 1),
      full_(context_.memory, shape_.tiles) {
  plant(seeds, grew_);
  recount();
}

void TileStatus::restart(std::span<const std::uint64_t> seeds) {
  std::ranges::fill(counts_.span(), 0);
  std::ranges::fill(grew_.span(), 0);
  plant(seeds, grew_);
  recount();
}

void TileStatus::plant(std::span<const std::uint64_t> indices, const Buffer<std::uint8_t>& flags) {
  for (const std::uint64_t index : indices) {
    const std::size_t tile = index / 64 / shape_.words;
    ++counts_[tile * parts_ + index / 64 % shape_.words / shape_.part_words];
    flags[tile] = 1;
  }
}

void TileStatus::add_pushed(std::span<const std::uint64_t> indices, std::size_t edges) {
  plant(indices, growing_);
  found_ += indices.size();
  edges_pushed_ += edges;
}

std::uint32_t TileStatus::pull(const TilePull& pull, const TilePull& next) {
  std::uint32_t& count = counts_[pull.tile * parts_ + pull.part];
  const std::uint32_t before = std::exchange(count, tiling_.pull(pull, next));
  invariant(count >= before, "a tile keeps the states that it has");
  // Other parts of the tile may be saying the same.
  if (count != before) std::atomic_ref(growing_[pull.tile]).store(1, std::memory_order_relaxed);
  return count - before;
}

bool TileStatus::pull_whole(TilePull whole) {
  std::uint64_t found = 0;
  for (whole.part = 0; whole.part < parts_; ++whole.part) found += pull(whole, whole);
  const auto unused = std::count(whole.sources, whole.sources + shape_.links, nullptr);
  found_ += found;
  parts_touched_ += parts_ * (shape_.links - unused + 2);
  return found > 0;
}

void TileStatus::note_if_full(TileId tile) {
  const std::span<const std::uint32_t> parts = counts({tile, tile + std::size_t{1}});
  const auto states = std::accumulate(parts.begin(), parts.end(), std::uint64_t{0});
  const std::uint64_t capacity = tiling_.capacity(tile);
  invariant(states <= capacity, "a tile holds only bits that stand for states");
  full_[tile] = states == capacity;
}

std::vector<TileId> TileStatus::readers_of(Range sources, Range among) const {
  constexpr std::size_t kTilesPerTask = 4096;
  std::vector<TileId> readers;
  std::mutex mutex;
  const auto list_chunk = [&](std::size_t begin, std::size_t end) {
    std::vector<TileId> found;
    for (auto tile = static_cast<TileId>(among[begin]); tile < among[end]; ++tile) {
      bool reads = false;
      for (const TileId source : tiling_.sources(tile)) reads |= sources.contains(source);
      if (reads) found.push_back(tile);
    }
    const std::lock_guard lock(mutex);
    readers.insert(readers.end(), found.begin(), found.end());
  };
  for_each_chunk(context_, {"find readers", among.size(), kTilesPerTask}, list_chunk);
  return readers;
}

LayerReport TileStatus::close_layer() {
  std::swap(grew_, growing_);
  for_each_index(context_, {"recount", shape_.tiles, kTilesPerRecount}, [&](std::size_t tile) {
    growing_[tile] = 0;
    if (grew(tile)) note_if_full(static_cast<TileId>(tile));
  });
  constexpr std::uint64_t kBytesPerEdge = 64;  // a cache line
  return {.states = found_.exchange(0),
          .bytes_touched = parts_touched_.exchange(0) * shape_.tile_bytes() / parts_ +
                           std::exchange(edges_pushed_, 0) * kBytesPerEdge};
}

void TileStatus::recount() {
  for_each_index(context_, {"recount", shape_.tiles, kTilesPerRecount},
                 [&](std::size_t tile) { note_if_full(static_cast<TileId>(tile)); });
}

}  // namespace strata::detail
