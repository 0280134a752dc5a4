#include "puzzles/bounds/sliding/piece_orders.hpp"

#include <algorithm>

#include "engine/core/context.hpp"

namespace strata::puzzles {

using detail::kLanePieces;

PieceOrders::PieceOrders(std::size_t pieces)
    : pieces_(pieces), shuffles_(kMostPieces * kMostPieces) {
  Order order{};
  for (std::size_t piece = kLanePieces; piece < pieces; ++piece) {
    order[piece] = static_cast<std::uint8_t>(piece);
  }
  do {
    lanes_.push_back(order);
  } while (std::ranges::next_permutation(std::span(order).first(pieces)).found);
  shifted_.resize(shuffles_.size() * lanes());
  detail::for_each_step(pieces, 1, {}, [&](std::size_t from) {
    for (unsigned to = 0; to < pieces; ++to) tabulate(static_cast<unsigned>(from), to);
  });
}

/// A lane's first order shows where the whole lane goes, and how it is reordered.
void PieceOrders::tabulate(unsigned from, unsigned to) {
  const auto first = static_cast<std::uint8_t>(detail::lane_bit(0));
  for (std::size_t lane = 0; lane < lanes(); ++lane) {
    Order order = order_at({static_cast<std::uint16_t>(lane), first});
    for (unsigned place = from; place != to; place += place < to ? 1 : -1) {
      std::swap(order[place], order[place < to ? place + 1 : place - 1]);
    }
    const Place place = place_of(order);
    const unsigned reordering = detail::rank_at_lane_bit(place.bit);
    shifted_[shift(from, to) * lanes() + lane] = {place.lane,
                                                  static_cast<std::uint8_t>(reordering)};
    shuffles_[shift(from, to)].add_row(place.lane, reordering);
  }
}

std::size_t PieceOrders::lane_orders() const {
  std::size_t orders = 1;
  for (std::size_t count = 2; count <= std::min(pieces_, kLanePieces); ++count) orders *= count;
  return orders;
}

/// A pattern of fewer than five has the missing pieces at the end of every order.
PieceOrders::Place PieceOrders::place_of(const Order& order) const {
  detail::Order five{0, 1, 2, 3, 4};
  Order lane{};
  for (std::size_t place = 0, seen = 0; place < pieces_; ++place) {
    (order[place] < kLanePieces ? five[seen++] : lane[place]) = order[place];
  }
  return {static_cast<std::uint16_t>(std::ranges::lower_bound(lanes_, lane) - lanes_.begin()),
          static_cast<std::uint8_t>(detail::lane_bit(detail::rank_order(five, kLanePieces)))};
}

PieceOrders::Order PieceOrders::order_at(Place place) const {
  const detail::Order five = detail::unrank_order(detail::rank_at_lane_bit(place.bit), kLanePieces);
  Order order = lanes_[place.lane];
  for (std::size_t i = 0, seen = 0; i < pieces_; ++i) {
    if (order[i] == 0) order[i] = five[seen++];
  }
  return order;
}

}  // namespace strata::puzzles
