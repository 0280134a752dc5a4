// The shape and the cost of a pattern's table, known before it is built.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "puzzles/bounds/twisty/colouring.hpp"

namespace strata::puzzles {

struct Pattern {
  /// The coordinates that pick the tile, the row and the column, and how many values each has.
  std::array<Colouring, 3> coordinates;
  std::array<double, 3> sizes{1, 1, 1};
  /// What the three coordinates tell apart together.
  Colouring colouring;
  double states = 1;
  /// The symmetries that preserve each coordinate. Of the tiles that they exchange, one is kept.
  std::vector<std::size_t> symmetries;
  /// 4 or 8 bits for each distance.
  unsigned entry_bits = 4;

  double build_nanoseconds = 0;
  double node_nanoseconds = 0;
  /// The most that the table holds while it is built.
  double bytes = 0;
  /// The logarithm of how much the pattern speeds up a search, roughly.
  double strength = 0;
};

/// A pattern, seen through each of some symmetries.
struct PatternViews {
  Pattern pattern;
  std::vector<std::size_t> symmetries;
};

/// About how many tiles are left when those that symmetries exchange are kept once. Some are their
/// own images, so it is a few more than an even share.
double kept_tiles(double tiles, double symmetries);

/// How many of the puzzle's symmetries preserve the colouring.
double count_preserving(const StickerPuzzle& puzzle, const Colouring& colouring);

/// The share of the puzzle's generators that do not leave the colouring alone.
double changing_share(const StickerPuzzle& puzzle, const Colouring& colouring);

/// A Pattern's `strength`, if so many symmetries preserve its colouring. It gains nothing from
/// being changed by less than `least_share` of the moves.
double strength_of(const StickerPuzzle& puzzle, const Colouring& colouring, double alike,
                   double least_share = 0);

/// Picks symmetries greedily: each adds the view that tells the most beyond what is `covered`.
std::vector<std::size_t> choose_views(const StickerPuzzle& puzzle, const Colouring& colouring,
                                      Colouring& covered);

class PatternChooser {
 public:
  /// Keeps a reference to the puzzle. `branching` is how fast its search tree grows.
  PatternChooser(const StickerPuzzle& puzzle, double branching);
  /// For a caller that has the puzzle's `list_features`.
  PatternChooser(const StickerPuzzle& puzzle, double branching, std::vector<Colouring> features);

  /// Ever stronger patterns, each several times as dear as the last.
  std::vector<Pattern> ladder(double room, const detail::Stop& stop = {}) const;

  /// Smaller patterns, for pieces that none of this one's views tells apart. Together they cost at
  /// most `kCompanionShare` of what it does.
  std::vector<PatternViews> companions_of(const Pattern& pattern) const;
  static constexpr double kCompanionShare = 0.2;

  /// The pattern that shows just this colouring, if three coordinates can hold it.
  std::optional<Pattern> pattern_showing(const Colouring& colouring) const;
  /// The pattern of these coordinates, in the order that is quickest to build. Some may be blank.
  Pattern pattern_of(const std::array<Colouring, 3>& coordinates) const;

 private:
  Pattern empty_pattern() const;
  bool extend(Pattern& pattern, const Colouring& feature) const;
  void estimate(Pattern& pattern) const;
  std::map<int, Pattern> best_by_magnitude(double room, const detail::Stop& stop) const;

  const StickerPuzzle& puzzle_;
  double branching_;
  /// What patterns are made of.
  std::vector<Colouring> features_;
};

}  // namespace strata::puzzles
