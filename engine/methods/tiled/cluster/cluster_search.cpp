#include "engine/methods/tiled/cluster/cluster_search.hpp"

#include <algorithm>
#include <cstdint>
#include <exception>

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

/// Messages are large enough to hide the network's latency, and their three buffers are small
/// beside a rank's share of the plane.
constexpr double kLargestMessage = 4 << 20;
constexpr double kMessagesPerShare = 16;

double one_message(double share_bytes) {
  return std::min(kLargestMessage, share_bytes / kMessagesPerShare);
}

/// The same on every rank, whatever its memory.
std::size_t tiles_per_message(const TileShape& shape, std::size_t ranks) {
  const std::size_t share = shape.tiles * shape.tile_bytes() / ranks;
  const auto bytes = static_cast<std::size_t>(one_message(static_cast<double>(share)));
  return std::max<std::size_t>(1, bytes / shape.tile_bytes());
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

ClusterSearch::ClusterSearch(const Space& space, const Tiling& tiling, Update update,
                             Cluster& cluster, const Context& context)
    : TiledSearch(space, tiling, context),
      cluster_(cluster),
      context_(context),
      grid_(tiling.shape()),
      planes_(status(), tiles_of_rank(grid_, cluster.rank(), cluster.size()), seeds(), update,
              context),
      message_tiles_(tiles_per_message(grid_.shape(), cluster.size())),
      outbox_(context.memory, message_tiles_ * grid_.shape().words),
      inboxes_{{{context.memory, outbox_.size()}, {context.memory, outbox_.size()}}},
      received_(context.memory, grid_.shape().tiles),
      begun_(context.memory, planes_.range().size() * grid_.shape().parts()) {}

double ClusterSearch::bytes_for(double plane_bytes, double planes, double tiles, double ranks) {
  const double share = plane_bytes / ranks;
  return planes * (share + SectionGrid::bytes_for(plane_bytes, tiles)) +
         3 * std::max(one_message(share), plane_bytes / tiles) + tiles * (sizeof(const Word*) + 1);
}

LayerReport ClusterSearch::advance() {
  std::ranges::fill(begun_.span(), 0);
  const std::vector<Round> rounds = plan_exchanges(status(), message_tiles_, cluster_);
  Range slice{planes_.range().begin, planes_.range().begin};
  std::uint64_t tiles_sent = 0;
  // The other ranks count on every message, so a failure is thrown only after the last.
  std::exception_ptr failure;
  for (std::size_t turn = 0; turn <= rounds.size(); ++turn) {
    const bool exchanges = turn < rounds.size();
    if (exchanges) tiles_sent += rounds[turn].out.size();
    const auto transfer = [&](std::size_t /*index*/) {
      exchange_tiles(rounds[turn], inboxes_[turn % 2]);
    };
    try {
      network_thread_.overlap(exchanges ? 1 : 0, transfer, [&] {
        if (failure || turn == 0) return;
        slice = {slice.end, std::max(slice.end, end_of_slice(rounds, turn - 1))};
        pull(rounds[turn - 1].in, inboxes_[(turn - 1) % 2], slice);
        context_.report_progress(turn, rounds.size());
      });
    } catch (...) {
      failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
  pull({}, inboxes_[0], {slice.end, planes_.range().end});
  return close_layer(tiles_sent * grid_.shape().tile_bytes());
}

/// Even slices keep the ranks in step. Between two ranks, slices that follow the messages do
/// that too, and let most tiles be pulled just once.
std::size_t ClusterSearch::end_of_slice(std::span<const Round> rounds, std::size_t round) const {
  return cluster_.size() == 2 ? rounds[round].in.serves_until
                              : planes_.range().share(round, rounds.size()).end;
}

void ClusterSearch::exchange_tiles(const Round& round, const Buffer<Word>& inbox) {
  const TaskSpan span(context_.observer, "exchange");
  const std::size_t words = grid_.shape().words;
  Word* packed = outbox_.data();
  for (const TileId tile : round.out) packed = std::copy_n(planes_.current(tile), words, packed);
  cluster_.exchange(cluster_.ahead(round.step), std::as_bytes(std::span(outbox_.data(), packed)),
                    cluster_.behind(round.step),
                    std::as_writable_bytes(inbox.span().first(round.in.tiles.size() * words)));
}

void ClusterSearch::pull(const Message& message, const Buffer<Word>& inbox, Range slice) {
  for (std::size_t i = 0; i < message.tiles.size(); ++i) {
    received_[message.tiles[i]] = &inbox[i * grid_.shape().words];
  }
  const Range own = planes_.range();
  const auto locate = [&](TileId source) -> const Word* {
    return own.contains(source) ? planes_.current(source) : received_[source];
  };
  const auto places_of = [&](TileId tile, std::size_t part) { return places(tile, part); };
  status().pull_into(slice, false, locate, places_of);
  std::vector<TileId> others = message.readers;
  std::erase_if(others, [&](TileId tile) { return slice.contains(tile); });
  status().pull_into(others, false, [&](TileId source) { return received_[source]; }, places_of);
  for (const TileId tile : message.tiles) received_[tile] = nullptr;
}

TilePlaces ClusterSearch::places(TileId tile, std::size_t part) {
  std::uint8_t& begun = begun_[(tile - planes_.range().begin) * grid_.shape().parts() + part];
  Word* const next = planes_.next(tile);
  return {std::exchange(begun, 1) != 0 ? next : planes_.current(tile), next};
}

LayerReport ClusterSearch::close_layer(std::uint64_t bytes_sent) {
  planes_.flip();
  LayerReport own = status().close_layer();
  own.bytes_sent = bytes_sent;
  const std::span grew = status().grew_flags();
  const Range tiles = planes_.range();
  std::ranges::copy(cluster_.gather(grew.subspan(tiles.begin, tiles.size())), grew.begin());
  LayerReport whole;
  for (const LayerReport& part : cluster_.gather_one(own)) {
    whole.states += part.states;
    whole.bytes_touched += part.bytes_touched;
    whole.bytes_sent += part.bytes_sent;
  }
  return whole;
}

}  // namespace strata::detail
