// The shape and the cost of a pattern's ball, known before it is built.
//
// A ball has one bit for each state of a pattern: whether it lies within some radius of the goal.
// The first coordinate picks a tile, and may have millions of values, since it needs no move table.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "engine/core/stop.hpp"
#include "puzzles/bounds/twisty/pattern_choice.hpp"

namespace strata::puzzles {

/// A ball is reduced by at most so many symmetries, which is a vector of 32-bit hashes.
inline constexpr std::size_t kBallSymmetries = 16;

/// A ball grows while it is predicted to have at most so many states for each bit. About half of
/// its bits are then set, and a fuller one would rule out too little.
inline constexpr double kMostBallLoad = 1.05;

/// A ball's *core* is the ball of one move less, folded into this many times fewer tiles. Without
/// it, a search that has entered the ball could wander inside it for all the moves that are left.
inline constexpr std::size_t kCoreFolding = 8;

struct BallPattern {
  /// The coordinates that pick the tile, the row and the column.
  std::array<Colouring, 3> coordinates;
  Colouring colouring;
  /// A group that preserves each coordinate, the identity first.
  std::vector<Symmetry> symmetries;
  /// About how many tiles are left, once those that are images of each other are kept once.
  std::size_t tiles = 1;
  /// How many tiles are stored. If that is fewer, the ball is folded: some tiles share their bits.
  std::size_t stored_tiles = 1;
  /// What the lists of states may take while it grows.
  std::size_t list_bytes = 0;
  /// The bits in the hash that picks one of a tile's images. With fewer there are more ties.
  unsigned hash_bits = 28;

  double build_nanoseconds = 0;
  /// The most that the ball holds while it is built.
  double bytes = 0;
  /// As a Pattern's.
  double strength = 0;
};

/// Balls of all sizes that fit in the room, and folded forms of the largest. They take after the
/// most symmetric pattern of the ladder, which is not empty. `branching` is how fast the search
/// tree grows. There are none if it grows too slowly for one bit to tell much.
std::vector<BallPattern> list_balls(const StickerPuzzle& puzzle, std::span<const Pattern> ladder,
                                    double branching, double room, const detail::Stop& stop = {});

}  // namespace strata::puzzles
