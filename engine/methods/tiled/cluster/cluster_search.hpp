// The tiled method, with each rank holding a range of the sections.
//
// The tiles that a rank needs from the others come in bounded messages. While one travels, the rank
// pulls from the one before it and from a slice of its own tiles.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/core/io_threads.hpp"
#include "engine/methods/tiled/cluster/cluster.hpp"
#include "engine/methods/tiled/section_grid.hpp"
#include "engine/methods/tiled/tiled_search.hpp"

namespace strata::detail {

// Which tiles travel between ranks in a layer, and in what order.
//
// A rank asks for the tiles that grew and that it pulls from, each once, in the order in which it
// first needs them. They go round a ring, so that at each step every rank has one to send to and
// one to receive from.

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

/// The status knows which tiles grew on every rank, but has the counts of this rank's tiles only.
class ClusterSearch final : public TiledSearch {
 public:
  ClusterSearch(const Space& space, const Tiling& tiling, Update update, Cluster& cluster,
                const Context& context);

  /// About what each rank takes, for one or two planes of this size.
  static double bytes_for(double plane_bytes, double planes, double tiles, double ranks);

  /// Reports for the whole cluster.
  LayerReport advance() override;
  /// Shows this rank's part of the layer.
  void visit_bits(const BitsVisitor& visit) override { planes_.visit_fresh(visit); }
  Planes* planes() override { return &planes_; }

 private:
  std::size_t end_of_slice(std::span<const Round> rounds, std::size_t round) const;
  void exchange_tiles(const Round& round, const Buffer<Word>& inbox);
  void pull(const Message& message, const Buffer<Word>& inbox, Range slice);
  TilePlaces places(TileId tile, std::size_t part);
  LayerReport close_layer(std::uint64_t bytes_sent);

  Cluster& cluster_;
  Context context_;
  SectionGrid grid_;
  Planes planes_;
  std::size_t message_tiles_;
  Buffer<Word> outbox_;
  std::array<Buffer<Word>, 2> inboxes_;
  /// For each tile of the cluster, where it is in the message being pulled from, or null.
  Buffer<const Word*> received_;
  /// For each part of this rank's tiles, whether this layer has pulled into it yet.
  Buffer<std::uint8_t> begun_;
  IoThreads network_thread_{1};
};

}  // namespace strata::detail
