// Renaming pieces commutes with reordering places. So if a byte holds the eight orders that differ
// by a renaming from one 8-element group, every reordering sends whole bytes to whole bytes.
// The group is the one that keeps the pairs {0, 1} and {2, 3} together. Its elements swap the
// pairs, and swap within each pair; those are the three stages of swaps inside a byte.
#include "engine/tiled/lane.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace strata::detail {
namespace {

struct LaneLayout {
  std::array<std::uint8_t, kLaneOrders> bit_of_rank{};
  std::array<std::uint8_t, kLaneOrders> rank_of_bit{};
  std::array<LaneShuffle, kLaneOrders> shuffles{};

  LaneLayout() {
    std::array<Order, kLaneOrders> order_of_bit{};
    std::array<bool, kLaneOrders> placed{};
    std::uint8_t bit = 0;
    for (unsigned first = 0; first < kLaneOrders; ++first) {
      if (placed[first]) continue;
      for (unsigned renaming = 0; renaming < 8; ++renaming, ++bit) {
        order_of_bit[bit] = renamed(unrank_order(first, kLanePieces), renaming);
        const unsigned rank = rank_order(order_of_bit[bit], kLanePieces);
        placed[rank] = true;
        bit_of_rank[rank] = bit;
        rank_of_bit[bit] = static_cast<std::uint8_t>(rank);
      }
    }
    for (unsigned rank = 0; rank < kLaneOrders; ++rank) {
      const Order takes = unrank_order(rank, kLanePieces);
      std::array<std::uint8_t, kLaneOrders> source{};
      for (std::size_t to = 0; to < kLaneOrders; ++to) {
        const Order from = reordered(order_of_bit[to], takes, kLanePieces);
        source[to] = bit_of_rank[rank_order(from, kLanePieces)];
      }
      shuffles[rank] = route(source);
    }
  }

  /// Bits 0 and 1 of `renaming` swap within a pair, and then bit 2 swaps the pairs.
  static Order renamed(Order order, unsigned renaming) {
    for (std::uint8_t& piece : order) {
      if (piece == 4) continue;
      piece ^= (renaming >> (piece / 2) & 1) | (renaming >> 1 & 2);
    }
    return order;
  }

  static LaneShuffle route(const std::array<std::uint8_t, kLaneOrders>& source) {
    LaneShuffle shuffle{};
    shuffle.bytes.back() = kLaneBytes - 1;
    for (std::size_t byte = 0; byte < kLaneOrders / 8; ++byte) {
      const std::uint8_t* wanted = &source[byte * 8];
      shuffle.bytes[byte] = wanted[0] / 8;
      std::array<unsigned, 8> held{0, 1, 2, 3, 4, 5, 6, 7};
      for (unsigned stage = 0; stage < 3; ++stage) {
        const unsigned apart = 4 >> stage;
        for (unsigned low = 0; low < 8; ++low) {
          if ((low & apart) != 0 || ((held[low] ^ wanted[low]) & apart) == 0) continue;
          std::swap(held[low], held[low + apart]);
          shuffle.swaps[stage][byte] |= static_cast<std::uint8_t>(1 << low);
        }
      }
    }
    return shuffle;
  }
};

const LaneLayout& lane_layout() {
  static const LaneLayout layout;
  return layout;
}

}  // namespace

unsigned rank_order(const Order& order, std::size_t pieces) {
  unsigned rank = 0;
  for (std::size_t place = 0; place < pieces; ++place) {
    rank *= static_cast<unsigned>(pieces - place);
    for (std::size_t later = place + 1; later < pieces; ++later) {
      rank += order[later] < order[place] ? 1 : 0;
    }
  }
  return rank;
}

Order unrank_order(unsigned rank, std::size_t pieces) {
  Order order{};
  for (std::size_t place = pieces; place-- > 0;) {
    const auto choices = static_cast<unsigned>(pieces - place);
    order[place] = static_cast<std::uint8_t>(rank % choices);
    rank /= choices;
    for (std::size_t later = place + 1; later < pieces; ++later) {
      if (order[later] >= order[place]) ++order[later];
    }
  }
  return order;
}

Order reordered(const Order& order, const Order& takes, std::size_t pieces) {
  Order result{};
  for (std::size_t place = 0; place < pieces; ++place) result[place] = order[takes[place]];
  return result;
}

unsigned lane_bit(unsigned rank) { return lane_layout().bit_of_rank[rank]; }

unsigned rank_at_lane_bit(unsigned bit) { return lane_layout().rank_of_bit[bit]; }

std::span<const LaneShuffle, kLaneOrders> lane_shuffles() { return lane_layout().shuffles; }

}  // namespace strata::detail
