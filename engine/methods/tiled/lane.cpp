// Renaming pieces commutes with reordering places. So if a byte holds the eight orders that differ
// by a renaming from one 8-element group, every reordering sends whole bytes to whole bytes.
// The group is the one that keeps the pairs {0, 1} and {2, 3} together. Its elements swap the
// pairs, and swap within each pair; those are the three stages of swaps inside a byte.
#include "engine/methods/tiled/lane.hpp"

#include <algorithm>
#include <utility>

namespace strata::detail {
namespace {

struct LaneLayout {
  std::array<std::uint8_t, kLaneOrders> bit_of_rank{};
  std::array<std::uint8_t, kLaneOrders> rank_of_bit{};
  ReorderedBits sources{};
  std::array<LaneShuffle, kLaneOrders> shuffles{};

  LaneLayout() {
    std::array<bool, kLaneOrders> placed{};
    std::uint8_t bit = 0;
    for (unsigned first = 0; first < kLaneOrders; ++first) {
      if (placed[first]) continue;
      for (unsigned renaming = 0; renaming < 8; ++renaming, ++bit) {
        const Order order = renamed(unrank_order(first, kLanePieces), renaming);
        const unsigned rank = rank_order(order, kLanePieces);
        placed[rank] = true;
        bit_of_rank[rank] = bit;
        rank_of_bit[bit] = static_cast<std::uint8_t>(rank);
      }
    }
    const std::vector<std::uint8_t> products = reordering_table(kLanePieces);
    for (unsigned rank = 0; rank < kLaneOrders; ++rank) {
      std::array<std::uint8_t, kLaneOrders>& source = sources[rank];
      for (std::size_t to = 0; to < kLaneOrders; ++to) {
        source[to] = bit_of_rank[products[rank * kLaneOrders + rank_of_bit[to]]];
      }
      shuffles[rank] = route(source);
    }
  }

  /// Bit 2 of `renaming` swaps the pairs, and then bits 0 and 1 swap within a pair.
  static Order renamed(Order order, unsigned renaming) {
    for (std::uint8_t& piece : order) {
      if (piece == 4) continue;
      const unsigned moved = piece ^ (renaming >> 1 & 2);
      piece = static_cast<std::uint8_t>(moved ^ (renaming >> (moved / 2) & 1));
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

Order reordered(const Order& order, const Order& takes) {
  return {order[takes[0]], order[takes[1]], order[takes[2]], order[takes[3]], order[takes[4]]};
}

std::vector<std::uint8_t> reordering_table(std::size_t pieces) {
  // Three bits for each piece but the last, which the others imply.
  std::array<std::uint8_t, 1 << 3 * (kLanePieces - 1)> ranks{};
  const auto code = [](unsigned a, unsigned b, unsigned c, unsigned d) {
    return static_cast<std::uint16_t>(a | b << 3 | c << 6 | d << 9);
  };
  std::vector<Order> orders;
  Order order{0, 1, 2, 3, 4};
  do {
    ranks[code(order[0], order[1], order[2], order[3])] = static_cast<std::uint8_t>(orders.size());
    orders.push_back(order);
  } while (std::ranges::next_permutation(std::span(order).first(pieces)).found);

  // By place, so that a whole row's codes are made in vectors.
  std::array<std::array<std::uint16_t, kLaneOrders>, kLanePieces> held{};
  for (std::size_t i = 0; i < orders.size(); ++i) {
    for (std::size_t place = 0; place < kLanePieces; ++place) held[place][i] = orders[i][place];
  }
  std::vector<std::uint8_t> table(orders.size() * orders.size());
  for (std::uint8_t* entry = table.data(); const Order& takes : orders) {
    std::array<std::uint16_t, kLaneOrders> codes{};
    for (std::size_t i = 0; i < kLaneOrders; ++i) {
      codes[i] = code(held[takes[0]][i], held[takes[1]][i], held[takes[2]][i], held[takes[3]][i]);
    }
    for (const std::uint16_t each : std::span(codes).first(orders.size())) *entry++ = ranks[each];
  }
  return table;
}

unsigned lane_bit(unsigned rank) { return lane_layout().bit_of_rank[rank]; }

unsigned rank_at_lane_bit(unsigned bit) { return lane_layout().rank_of_bit[bit]; }

const ReorderedBits& reordered_bits() { return lane_layout().sources; }

std::span<const LaneShuffle, kLaneOrders> lane_shuffles() { return lane_layout().shuffles; }

}  // namespace strata::detail
