// The 120 orders of five pieces, as the bits of one 128-bit lane.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace strata::detail {

inline constexpr std::size_t kLanePieces = 5;
inline constexpr std::size_t kLaneOrders = 120;
inline constexpr std::size_t kLaneBytes = 16;

/// Which of up to five pieces stands first, second, and so on.
using Order = std::array<std::uint8_t, kLanePieces>;

/// The place of the first `pieces` entries among all their orders, lexicographically.
unsigned rank_order(const Order& order, std::size_t pieces);
Order unrank_order(unsigned rank, std::size_t pieces);

/// Whether the order with this rank takes an odd number of swaps. Its digits count them.
constexpr bool is_odd_order(unsigned rank) {
  return (rank + rank / 2 % 3 + rank / 6 + rank / 24) % 2 != 0;
}

/// Place j takes the piece from place `takes[j]`.
Order reordered(const Order& order, const Order& takes);

/// The rank of every order after every reordering, by the ranks of `takes` and then of the order.
std::vector<std::uint8_t> reordering_table(std::size_t pieces);

/// Where the order with this rank lies in a lane, and the reverse.
unsigned lane_bit(unsigned rank);
unsigned rank_at_lane_bit(unsigned bit);

/// By the rank of `takes`, and then by an order's bit, the bit of the reordered order.
using ReorderedBits = std::array<std::array<std::uint8_t, kLaneOrders>, kLaneOrders>;
const ReorderedBits& reordered_bits();

/// Gives each order's bit the value that its reordering's bit had: first a byte shuffle, then
/// swaps of the bits 4, 2 and 1 apart wherever the lower bit is set in that stage's mask.
struct alignas(kLaneBytes) LaneShuffle {
  std::array<std::uint8_t, kLaneBytes> bytes;
  std::array<std::array<std::uint8_t, kLaneBytes>, 3> swaps;
};

/// The shuffles, by the rank of `takes`. The first does nothing.
std::span<const LaneShuffle, kLaneOrders> lane_shuffles();

}  // namespace strata::detail
