// Which tiles travel between ranks in a layer, and in what order.
//
// A rank asks for the tiles that grew and that it pulls from, each once, in the order in which it
// first needs them. They go round a ring, so that at each step every rank has one to send to and
// one to receive from.
#pragma once

#include <cstddef>
#include <vector>

#include "engine/methods/tiled/cluster/cluster.hpp"
#include "engine/methods/tiled/section_grid.hpp"

namespace strata::detail {

struct Message {
  std::vector<TileId> tiles;
  /// The rank's own tiles that pull from those, in ascending order.
  std::vector<TileId> readers;
  /// No own tile before this one needs a later message from the same rank.
  std::size_t serves_until = 0;
};

/// One message out and one in. Either may be empty.
struct Round {
  std::size_t step = 0;
  std::vector<TileId> out;
  Message in;
};

inline Range tiles_of_rank(const SectionGrid& grid, std::size_t rank, std::size_t ranks) {
  return grid.tiles_of(grid.all().share(rank, ranks));
}

/// All the ranks call it together, with the same `message_tiles`.
std::vector<Round> plan_exchanges(const TileStatus& status, std::size_t message_tiles,
                                  Cluster& cluster);

}  // namespace strata::detail
