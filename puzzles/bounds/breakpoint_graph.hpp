// The breakpoint graph of a row that is sorted by reversals (Bafna and Pevzner, 1996).
//
// A row of n pieces, framed by two that never move, has n + 1 edges between neighbours. If each
// piece has a sign, which says which way it faces, the edges fall into cycles: cross an edge, jump
// to the side that belongs against the one reached, and cross again. An edge that is no gap is a
// cycle by itself. A reversal cuts two edges and adds at most one cycle, so the row needs at least
// `edges - cycles` reversals, and one more for each hurdle (Hannenhalli and Pevzner, 1999).
//
// A row without signs is as far from the goal as its best signing. The search for that is
// exponential, so it is a branch and bound with a limit on its steps.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

namespace strata::puzzles {

class BreakpointGraph {
 public:
  /// A piece is twice its place in the goal, plus one if it faces backwards. The first is 0.
  using Piece = std::uint16_t;
  static constexpr std::size_t kMostPieces = 257;

  /// The row includes its frame, and must outlive the graph.
  BreakpointGraph(std::span<const Piece> row, bool has_signs);

  /// What `edges - cycles` is at least, in any signing. It is no less than half the gaps.
  std::uint32_t quick_bound() const;

  /// Calls `visit` for each signing in which `edges - cycles` is at most `most`, until it returns
  /// false. Returns false if the steps run out first.
  bool for_each_signing(std::uint32_t most, std::int64_t steps, const std::function<bool()>& visit);

  // During a visit, these tell of its signing. A reversal is of the places `first` to `last`.

  /// `edges - cycles`
  std::uint32_t missing_cycles() const { return static_cast<std::uint32_t>(edges_ - cycles_); }
  std::uint32_t missing_cycles_after(std::size_t first, std::size_t last) const {
    // Edges of two cycles merge them. Edges of one split it if it crosses them in opposite ways.
    const unsigned differ = crossings_[first - 1] ^ crossings_[last];
    return missing_cycles() + (differ > 1 ? 1 : 0) - (differ == 1 ? 1 : 0);
  }
  /// The hurdles that hold no other. A reversal of nothing has `last` before `first`.
  std::uint32_t hurdles_after(std::size_t first, std::size_t last);

  /// Counts work of the visitor's own against the steps.
  void spend(std::size_t steps) { steps_ -= static_cast<std::int64_t>(steps); }

 private:
  /// Twice a place, plus one for its right side. Edge e joins the sides 2e + 1 and 2e + 2.
  using Side = std::size_t;
  static std::size_t edge_at(Side side) { return (side - 1) / 2; }
  static Side across(Side side) { return ((side - 1) ^ 1) + 1; }

  static constexpr std::uint8_t kOpenSign = 2;
  static constexpr std::uint16_t kUncrossed = 0xFFFF;
  /// An edge's weight is its share of the shortest cycle that it can lie on, in these parts.
  static constexpr int kWholeCycle = 12;
  /// Longer cycles are not looked for, but taken to exist.
  static constexpr int kLongestWeighed = 3;

  bool is_gap(std::size_t edge) const;
  template <class Next>
  void with_each_sign(std::size_t place, const Next& next);
  template <class Next>
  void jump(Side side, const Next& next);
  bool closes_within(Side start, Side side, int edges);
  void begin_cycle(std::size_t edge, int weight_left);
  void cross(Side start, Side side, int weight_left);

  std::span<const Piece> row_;
  bool has_signs_;
  std::size_t edges_;
  /// By place in the goal.
  std::array<std::uint16_t, kMostPieces> places_;
  /// By place: 1 for backwards, or `kOpenSign`.
  std::array<std::uint8_t, kMostPieces> signs_;
  /// By edge: twice the number of its cycle, plus one if that crosses it rightwards.
  std::array<std::uint16_t, kMostPieces> crossings_;
  /// The edges of any cycle weigh at least `kWholeCycle`, so weight bounds the cycles to come.
  std::array<std::uint8_t, kMostPieces> weights_;
  int weight_ = 0;

  std::size_t cycles_ = 0;
  int fewest_cycles_ = 0;
  std::int64_t steps_ = 0;
  bool is_over_ = false;
  const std::function<bool()>* visit_ = nullptr;
};

}  // namespace strata::puzzles
