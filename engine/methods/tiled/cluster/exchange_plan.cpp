#include "engine/methods/tiled/cluster/exchange_plan.hpp"

#include <algorithm>
#include <cstdint>

namespace strata::detail {
namespace {

/// What this rank needs from each of the others.
std::vector<std::vector<Message>> list_needs(const TileStatus& status, std::size_t message_tiles,
                                             const Cluster& cluster) {
  const SectionGrid grid(status.shape());
  const Range own = tiles_of_rank(grid, cluster.rank(), cluster.size());
  std::vector<std::size_t> ends(cluster.size());
  for (std::size_t rank = 0; rank < ends.size(); ++rank) {
    ends[rank] = tiles_of_rank(grid, rank, ends.size()).end;
  }
  std::vector<std::vector<Message>> needs(cluster.size());
  // Counted from 1 among the owner's messages, or 0 if the tile has not been asked for.
  std::vector<std::uint32_t> message_of(grid.shape().tiles);
  for (auto tile = static_cast<TileId>(own.begin); tile < own.end; ++tile) {
    status.for_each_useful_source(tile, [&](TileId source) {
      if (own.contains(source)) return;
      std::vector<Message>& list = needs[std::ranges::upper_bound(ends, source) - ends.begin()];
      if (message_of[source] == 0) {
        if (list.empty() || list.back().tiles.size() == message_tiles) {
          if (!list.empty()) list.back().serves_until = tile;
          list.push_back({.serves_until = own.end});
        }
        list.back().tiles.push_back(source);
        message_of[source] = static_cast<std::uint32_t>(list.size());
      }
      std::vector<TileId>& readers = list[message_of[source] - 1].readers;
      if (readers.empty() || readers.back() != tile) readers.push_back(tile);
    });
  }
  return needs;
}

/// Tiles will go ahead, so requests go the other way. Returns what the rank ahead asks for.
std::vector<TileId> swap_requests(const std::vector<Message>& needs, std::size_t step,
                                  Cluster& cluster) {
  const auto swap_lists = [&](auto out, auto in) {
    cluster.exchange(cluster.behind(step), std::as_bytes(out), cluster.ahead(step),
                     std::as_writable_bytes(in));
  };
  std::vector<TileId> wanted;
  for (const Message& each : needs)
    wanted.insert(wanted.end(), each.tiles.begin(), each.tiles.end());
  const std::uint64_t wanted_count = wanted.size();
  std::uint64_t asked_count = 0;
  swap_lists(std::span(&wanted_count, 1), std::span(&asked_count, 1));
  std::vector<TileId> asked(asked_count);
  swap_lists(std::span(wanted), std::span(asked));
  return asked;
}

}  // namespace

std::vector<Round> plan_exchanges(const TileStatus& status, std::size_t message_tiles,
                                  Cluster& cluster) {
  std::vector<std::vector<Message>> needs = list_needs(status, message_tiles, cluster);
  std::vector<Round> rounds;
  cluster.barrier();
  for (std::size_t step = 1; step < cluster.size(); ++step) {
    std::vector<Message>& messages = needs[cluster.behind(step)];
    const std::vector<TileId> asked = swap_requests(messages, step, cluster);
    messages.resize(std::max(messages.size(), divide_up(asked.size(), message_tiles)));
    std::span unsent(asked);
    for (Message& message : messages) {
      const auto out = unsent.first(std::min(message_tiles, unsent.size()));
      unsent = unsent.subspan(out.size());
      rounds.push_back({step, {out.begin(), out.end()}, std::move(message)});
    }
  }
  return rounds;
}

}  // namespace strata::detail
