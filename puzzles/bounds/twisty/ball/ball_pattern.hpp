// The shape and the cost of a pattern's ball, known before it is built.
//
// A ball has one bit for each state of a pattern: whether it lies within some radius of the goal.
// The first coordinate picks a tile, and may have millions of values, since it needs no move table.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "puzzles/bounds/twisty/colouring.hpp"

namespace strata::puzzles {

/// A ball is reduced by at most so many symmetries, which is a vector of 32-bit hashes.
inline constexpr std::size_t kBallSymmetries = 16;

/// The moves that leave a pattern alone also keep a search inside its ball, which undoes their gain
/// if more than a third do.
inline constexpr double kLeastChangingShare = 2.0 / 3;

/// A ball's *core* is the ball of one move less, folded into this many times fewer tiles. Without
/// it, a search that has entered the ball could wander inside it for all the moves that are left.
inline constexpr std::size_t kCoreFolding = 8;

struct BallPattern {
  /// The coordinates that pick the tile, the row and the column.
  std::array<Colouring, 3> coordinates;
  Colouring colouring;
  /// A group that preserves each coordinate, the identity first.
  std::shared_ptr<const std::vector<Symmetry>> symmetries;
  /// About how many tiles are left, once those that are images of each other are kept once.
  std::size_t tiles = 1;
  /// How many tiles are stored. If that is fewer, the ball is folded: some tiles share their bits.
  std::size_t stored_tiles = 1;
  /// It refines a strong pattern, so many sequences of moves lead to the same state.
  bool is_compact = false;
  /// At least 2.
  std::uint32_t radius = 2;
  /// What the lists of states may take while it grows. If they need more, it gets a smaller radius.
  std::size_t list_bytes = 0;
  /// The bits in the hash that picks one of a tile's images. With fewer there are more ties.
  unsigned hash_bits = 28;

  double build_nanoseconds = 0;
  /// The most that the ball holds while it is built.
  double bytes = 0;
  /// As a Pattern's.
  double strength = 0;
};

struct BallSize {
  /// Of its tiles, which are stored.
  double share = 1;
  /// How far its radius lies below the largest that suits so many bits.
  std::uint32_t moves_short = 0;
};

/// Completes a ball that has its coordinates, symmetries and tiles. `branching` is how fast the
/// search tree grows.
void size_ball(const StickerPuzzle& puzzle, double branching, BallSize size, BallPattern& ball);

}  // namespace strata::puzzles
