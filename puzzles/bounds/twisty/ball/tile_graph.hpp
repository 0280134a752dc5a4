// The tiles of a ball, one for each set of images, and where the moves take them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/core/context.hpp"
#include "puzzles/bounds/twisty/ball/ball_pattern.hpp"

namespace strata::puzzles {

class TileGraph {
 public:
  /// A move and then the symmetry take each state of a tile to a state of this one.
  struct Link {
    std::uint32_t tile : 28;
    std::uint32_t symmetry : 4;
  };

  /// The goal's tile is the first. Throws OutOfMemory.
  TileGraph(const StickerPuzzle& puzzle, const BallPattern& pattern,
            const detail::Context& context);
  static double bytes_for(const StickerPuzzle& puzzle, double tiles);

  std::size_t size() const { return keys_.size(); }
  /// The `tile_key` of each. Rarely, two have the same.
  std::span<const std::uint64_t> keys() const { return keys_; }

  /// A tile has a link for each move, and then one to itself.
  std::uint32_t degree() const { return degree_; }
  /// They are numbered by tile, and then by move.
  Link link(std::size_t number) const { return links_[number]; }
  /// The numbers of the links that lead to the tile.
  std::span<const std::uint32_t> links_to(std::size_t tile) const {
    return {inward_.data() + starts_[tile], inward_.data() + starts_[tile + 1]};
  }

 private:
  class Listing;

  void reverse_links(const detail::Context& context);

  std::uint32_t degree_;
  detail::Lease lease_;
  std::vector<std::uint64_t> keys_;
  std::vector<Link> links_;
  detail::Buffer<std::uint32_t> starts_;
  detail::Buffer<std::uint32_t> inward_;
};

}  // namespace strata::puzzles
