#include "puzzles/bounds/breakpoint_graph.hpp"

#include <algorithm>

namespace strata::puzzles {
namespace {

using FramedRow = std::span<const BreakpointGraph::Piece>;

/// The least `last` for which the places from `first` hold a run of the goal's pieces, with its two
/// end pieces in place and facing along it. That is a component. 0 if there is none.
std::size_t component_end(FramedRow row, std::size_t first) {
  const unsigned sign = row[first] & 1U;
  const int direction = sign == 0 ? 1 : -1;
  int farthest = 0;
  for (std::size_t last = first + 1; last < row.size(); ++last) {
    const int along = direction * (row[last] / 2 - row[first] / 2);
    if (along < 0) break;
    farthest = std::max(farthest, along);
    if (along == farthest && along == static_cast<int>(last - first) && (row[last] & 1U) == sign)
      return last;
  }
  return 0;
}

/// A component is unoriented if its own pieces, without those of the components inside it, all face
/// one way. No reversal within it then adds a cycle. One that holds no other such is a hurdle.
std::uint32_t count_hurdles(FramedRow row) {
  std::array<std::size_t, BreakpointGraph::kMostPieces> ends;
  std::size_t nearest_unoriented = row.size();
  std::uint32_t hurdles = 0;
  for (std::size_t first = row.size(); first-- > 0;) {
    const std::size_t last = ends[first] = component_end(row, first);
    if (last <= first + 1) continue;
    std::size_t own = first + 1;
    while (own < last && ((row[own] ^ row[first]) & 1) == 0) own = std::max(own + 1, ends[own]);
    if (own < last) continue;
    hurdles += nearest_unoriented >= last ? 1 : 0;
    nearest_unoriented = first;
  }
  return hurdles;
}

}  // namespace

/// Calls `next` with the place's sign, or with each in turn if it has none yet.
template <class Next>
void BreakpointGraph::with_each_sign(std::size_t place, const Next& next) {
  std::uint8_t& sign = signs_[place];
  if (sign != kOpenSign) return next(sign);
  for (sign = 0; sign != kOpenSign; ++sign) next(sign);
}

/// Calls `next` with each side that, by some choice of signs, belongs against this one.
template <class Next>
void BreakpointGraph::jump(Side side, const Next& next) {
  with_each_sign(side / 2, [&](std::size_t sign) {
    const std::size_t faces_on = (side & 1) ^ sign;
    const std::size_t place = places_[row_[side / 2] / 2 + 2 * faces_on - 1];
    with_each_sign(place,
                   [&](std::size_t its_sign) { next(2 * place + (faces_on ^ 1 ^ its_sign)); });
  });
}

BreakpointGraph::BreakpointGraph(std::span<const Piece> row, bool has_signs)
    : row_(row), has_signs_(has_signs), edges_(row.size() - 1) {
  for (std::size_t place = 0; place < row.size(); ++place) {
    places_[row[place] / 2] = static_cast<std::uint16_t>(place);
    const bool is_fixed = has_signs || place == 0 || place == edges_;
    signs_[place] = is_fixed ? static_cast<std::uint8_t>(row[place] & 1) : kOpenSign;
    crossings_[place] = kUncrossed;
  }
  for (std::size_t edge = 0; edge < edges_; ++edge) {
    int length = is_gap(edge) ? 2 : 1;
    while (length > 1 && length <= kLongestWeighed &&
           !closes_within(2 * edge + 1, 2 * edge + 1, length))
      ++length;
    weights_[edge] = static_cast<std::uint8_t>(kWholeCycle / length);
    weight_ += weights_[edge];
  }
}

bool BreakpointGraph::is_gap(std::size_t edge) const {
  const int step = row_[edge + 1] - row_[edge];
  if (!has_signs_) return step != 2 && step != -2;
  return step != ((row_[edge] & 1) == 0 ? 2 : -2);
}

/// Some signing leads from `side` back to `start` across at most so many gaps. A cycle with an edge
/// that is no gap weighs enough already.
bool BreakpointGraph::closes_within(Side start, Side side, int edges) {
  bool closes = false;
  jump(across(side), [&](Side next) {
    closes = closes || next == start ||
             (edges > 1 && is_gap(edge_at(next)) && closes_within(start, next, edges - 1));
  });
  return closes;
}

std::uint32_t BreakpointGraph::quick_bound() const {
  return static_cast<std::uint32_t>(edges_ - weight_ / kWholeCycle);
}

bool BreakpointGraph::for_each_signing(std::uint32_t most, std::int64_t steps,
                                       const std::function<bool()>& visit) {
  fewest_cycles_ = static_cast<int>(edges_ - std::min<std::size_t>(most, edges_));
  steps_ = steps;
  is_over_ = false;
  visit_ = &visit;
  begin_cycle(0, weight_);
  return is_over_ || steps_ >= 0;
}

/// From the first uncrossed edge, which is not before this one.
void BreakpointGraph::begin_cycle(std::size_t edge, int weight_left) {
  while (edge < edges_ && crossings_[edge] != kUncrossed) ++edge;
  if (edge < edges_) {
    ++cycles_;
    cross(2 * edge + 1, 2 * edge + 1, weight_left);
    --cycles_;
  } else {
    is_over_ = !(*visit_)();
  }
}

/// Crosses the edge at `side`, on the cycle that began at `start`.
void BreakpointGraph::cross(Side start, Side side, int weight_left) {
  const std::size_t edge = edge_at(side);
  weight_left -= weights_[edge];
  if (static_cast<int>(cycles_) + weight_left / kWholeCycle < fewest_cycles_) return;
  if (is_over_ || --steps_ < 0) return;
  crossings_[edge] = static_cast<std::uint16_t>(2 * cycles_ + (side & 1));
  jump(across(side), [&](Side next) {
    if (is_over_) return;
    next == start ? begin_cycle(edge_at(start), weight_left) : cross(start, next, weight_left);
  });
  crossings_[edge] = kUncrossed;
}

std::uint32_t BreakpointGraph::hurdles_after(std::size_t first, std::size_t last) {
  spend(row_.size());
  std::array<Piece, kMostPieces> pieces;
  for (std::size_t place = 0; place < row_.size(); ++place) {
    const bool is_moved = place >= first && place <= last;
    const std::size_t from = is_moved ? first + last - place : place;
    pieces[place] = static_cast<Piece>((row_[from] & ~1U) | (signs_[from] ^ (is_moved ? 1U : 0U)));
  }
  return count_hurdles(std::span(pieces).first(row_.size()));
}

}  // namespace strata::puzzles
