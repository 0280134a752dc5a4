#include "engine/cluster/cluster_search.hpp"

#include <algorithm>
#include <atomic>
#include <exception>

namespace strata::detail {
namespace {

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

/// The flagged tiles of the range, in lists of at most `most`.
std::vector<std::vector<TileId>> cut_into_messages(Range tiles, std::span<const std::uint8_t> flags,
                                                   std::size_t most) {
  std::vector<std::vector<TileId>> messages;
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    if (flags[i] == 0) continue;
    if (messages.empty() || messages.back().size() == most) messages.emplace_back();
    messages.back().push_back(static_cast<TileId>(tiles[i]));
  }
  return messages;
}

}  // namespace

ClusterSearch::ClusterSearch(const Space& space, const Tiling& tiling, Update update,
                             Cluster& cluster, const Context& context)
    : DenseSearch(space, tiling),
      cluster_(cluster),
      context_(context),
      grid_(tiling.shape()),
      ledger_(tiling, tiling.index_of(space.root()), context),
      planes_(ledger_, tiles_of(cluster.rank()), update, context),
      message_tiles_(tiles_per_message(grid_.shape(), cluster.size())),
      outbox_(context.memory, message_tiles_ * grid_.shape().words),
      inboxes_{{{context.memory, outbox_.size()}, {context.memory, outbox_.size()}}},
      received_(context.memory, grid_.shape().tiles),
      begun_(context.memory, planes_.range().size() * grid_.shape().parts()) {
  planes_.set(tiling.index_of(space.root()));
}

double ClusterSearch::bytes_for(double plane_bytes, double planes, double tiles, double ranks) {
  const double share = plane_bytes / ranks;
  return planes * (share + BlockGrid::bytes_for(plane_bytes, tiles)) +
         3 * std::max(one_message(share), plane_bytes / tiles) + tiles * (sizeof(const Word*) + 1);
}

Range ClusterSearch::tiles_of(std::size_t rank) const {
  return grid_.tiles_of(grid_.all().share(rank, cluster_.size()));
}

LayerReport ClusterSearch::advance() {
  std::ranges::fill(begun_.span(), 0);
  const std::vector<Round> rounds = agree_on_rounds();
  const std::size_t turns = rounds.size() + 1;
  std::uint64_t tiles_sent = 0;
  // The other ranks count on every message, so a failure is thrown only after the last.
  std::exception_ptr failure;
  for (std::size_t turn = 0; turn < turns; ++turn) {
    const bool trades = turn < rounds.size();
    if (trades) tiles_sent += rounds[turn].out.size();
    const auto travel = [&](std::size_t /*chore*/) { trade(rounds[turn], inboxes_[turn % 2]); };
    try {
      courier_.overlap(trades ? 1 : 0, travel, [&] {
        if (failure) return;
        if (turn > 0) pull_received(rounds[turn - 1], inboxes_[(turn - 1) % 2]);
        pull_own(planes_.range().share(turn, turns));
        context_.report_progress(turn + 1, turns);
      });
    } catch (...) {
      failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
  return close_layer(tiles_sent * grid_.shape().tile_bytes());
}

std::vector<std::uint8_t> ClusterSearch::find_wanted() {
  constexpr std::size_t kTilesPerTask = 2048;
  const Range own = planes_.range();
  std::vector<std::uint8_t> wanted(grid_.shape().tiles);
  const auto want = [&](TileId source) {
    if (!own.contains(source)) std::atomic_ref(wanted[source]).store(1, std::memory_order_relaxed);
  };
  for_each_chunk(context_, {"find sources", own.size(), kTilesPerTask},
                 [&](std::size_t begin, std::size_t end) {
                   for (auto i = begin; i < end; ++i) ledger_.for_each_useful_source(own[i], want);
                 });
  return wanted;
}

std::vector<ClusterSearch::Round> ClusterSearch::agree_on_rounds() {
  const std::vector<std::uint8_t> wanted = find_wanted();
  std::vector<std::uint8_t> asked(planes_.range().size());
  std::vector<Round> rounds;
  cluster_.meet();
  for (std::size_t step = 1; step < cluster_.size(); ++step) {
    // Tiles will go ahead, so requests go the other way.
    const Range theirs = tiles_of(cluster_.behind(step));
    const auto request = std::span(wanted).subspan(theirs.begin, theirs.size());
    cluster_.exchange(cluster_.behind(step), std::as_bytes(request), cluster_.ahead(step),
                      std::as_writable_bytes(std::span(asked)));
    auto out = cut_into_messages(planes_.range(), asked, message_tiles_);
    auto in = cut_into_messages(theirs, request, message_tiles_);
    out.resize(std::max(out.size(), in.size()));
    in.resize(out.size());
    for (std::size_t i = 0; i < out.size(); ++i) {
      rounds.push_back({step, std::move(out[i]), std::move(in[i])});
    }
  }
  return rounds;
}

void ClusterSearch::trade(const Round& round, const Buffer<Word>& inbox) {
  const TaskSpan span(context_.observer, "exchange");
  const std::size_t words = grid_.shape().words;
  Word* packed = outbox_.data();
  for (const TileId tile : round.out) packed = std::copy_n(planes_.current(tile), words, packed);
  cluster_.exchange(cluster_.ahead(round.step), std::as_bytes(std::span(outbox_.data(), packed)),
                    cluster_.behind(round.step),
                    std::as_writable_bytes(inbox.span().first(round.in.size() * words)));
}

void ClusterSearch::pull_received(const Round& round, const Buffer<Word>& inbox) {
  if (round.in.empty()) return;
  for (std::size_t i = 0; i < round.in.size(); ++i) {
    received_[round.in[i]] = &inbox[i * grid_.shape().words];
  }
  ledger_.sweep_readers(
      planes_.range(), {round.in.front(), round.in.back() + std::size_t{1}},
      [&](TileId source) { return received_[source]; },
      [&](TileId tile, std::size_t part) { return places(tile, part); });
  for (const TileId tile : round.in) received_[tile] = nullptr;
}

void ClusterSearch::pull_own(Range tiles) {
  const Range own = planes_.range();
  ledger_.sweep(
      tiles, false,
      [&](TileId source) { return own.contains(source) ? planes_.current(source) : nullptr; },
      [&](TileId tile, std::size_t part) { return places(tile, part); });
}

TilePlaces ClusterSearch::places(TileId tile, std::size_t part) {
  std::uint8_t& begun = begun_[(tile - planes_.range().begin) * grid_.shape().parts() + part];
  Word* const next = planes_.next(tile);
  return {std::exchange(begun, 1) != 0 ? next : planes_.current(tile), next};
}

LayerReport ClusterSearch::close_layer(std::uint64_t bytes_sent) {
  planes_.turn_over();
  LayerReport own = ledger_.close_layer();
  own.bytes_sent = bytes_sent;
  const std::span grew = ledger_.grew_flags();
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
