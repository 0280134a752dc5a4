// The orders in which a pattern's pieces can lie along the board, as the bits of some lanes.
//
// The order of five pieces gives the bit, and the places of the others give the lane. A slide
// shifts one piece to another place in the order, wherever on the board the pieces are.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/methods/tiled/lane_kernel.hpp"

namespace strata::puzzles {

class PieceOrders {
 public:
  static constexpr std::size_t kMostPieces = 8;
  /// The pattern's pieces, numbered from 0, in reading order.
  using Order = std::array<std::uint8_t, kMostPieces>;

  struct Place {
    std::uint16_t lane;
    std::uint8_t bit;
    friend bool operator==(const Place&, const Place&) = default;
  };

  explicit PieceOrders(std::size_t pieces);

  static std::size_t lanes_for(std::size_t pieces) {
    return pieces <= detail::kLanePieces ? 1 : pieces * lanes_for(pieces - 1);
  }
  static std::uint8_t shift(unsigned from, unsigned to) {
    return static_cast<std::uint8_t>(from * kMostPieces + to);
  }

  std::size_t lanes() const { return lanes_.size(); }
  /// How many bits of a lane are orders.
  std::size_t lane_orders() const;
  Place place_of(const Order& order) const;
  Order order_at(Place place) const;

  Place after(Place place, std::uint8_t shift) const {
    const Shifted shifted = shifted_[shift * lanes_.size() + place.lane];
    return {shifted.lane, (*bits_after_)[shifted.reordering][place.bit]};
  }
  /// What `after` does, for whole lanes. Null for a shift that changes nothing.
  const detail::RowShuffles* shuffles(std::uint8_t shift) const {
    return shift / kMostPieces == shift % kMostPieces ? nullptr : &shuffles_[shift];
  }

 private:
  struct Shifted {
    std::uint16_t lane;
    std::uint8_t reordering;
  };

  void tabulate(unsigned from, unsigned to);

  std::size_t pieces_;
  /// Each lane's order with its first five pieces written as 0, in ascending order.
  std::vector<Order> lanes_;
  std::vector<Shifted> shifted_;
  const detail::ReorderedBits* bits_after_ = &detail::reordered_bits();
  std::vector<detail::RowShuffles> shuffles_;
};

}  // namespace strata::puzzles
