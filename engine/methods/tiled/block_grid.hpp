// A plane cut into blocks of whole tiles: what is read, written and dealt out to processes.
#pragma once

#include <algorithm>
#include <cstddef>

#include "engine/methods/tiled/tile_status.hpp"

namespace strata::detail {

class BlockGrid {
 public:
  explicit BlockGrid(const TileShape& shape)
      : shape_(shape),
        block_tiles_(std::max<std::size_t>(
            1, std::min(kBlockBytes / shape.tile_bytes(), shape.tiles / kFewestBlocks))) {}

  /// The most that a block can take, for estimates.
  static double bytes_for(double plane_bytes, double tiles) {
    return std::max(plane_bytes / tiles,
                    std::min<double>(kBlockBytes, plane_bytes / kFewestBlocks));
  }

  const TileShape& shape() const { return shape_; }
  std::size_t blocks() const { return divide_up(shape_.tiles, block_tiles_); }
  /// The last block may have fewer.
  std::size_t block_tiles() const { return block_tiles_; }
  std::size_t block_words() const { return block_tiles_ * shape_.words; }

  std::size_t words_in(std::size_t block) const { return tiles_of(block).size() * shape_.words; }
  std::size_t block_of(std::size_t tile) const { return tile / block_tiles_; }
  Range tiles_of(std::size_t block) const { return tiles_of(Range{block, block + 1}); }
  Range tiles_of(Range blocks) const {
    return {std::min(blocks.begin * block_tiles_, shape_.tiles),
            std::min(blocks.end * block_tiles_, shape_.tiles)};
  }
  Range all() const { return {0, blocks()}; }

 private:
  static constexpr std::size_t kBlockBytes = std::size_t{1} << 20;
  /// A small plane has smaller blocks, so that it too divides evenly.
  static constexpr std::size_t kFewestBlocks = 128;

  TileShape shape_;
  std::size_t block_tiles_;
};

}  // namespace strata::detail
