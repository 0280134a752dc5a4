#include "puzzles/bounds/twisty/ball/ball_pattern.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "puzzles/bounds/twisty/ball/tile_graph.hpp"
#include "puzzles/bounds/twisty/coordinate.hpp"
#include "puzzles/bounds/twisty/pattern_choice.hpp"

namespace strata::puzzles {
namespace {

// Fitted to the cube's patterns. A ball's *load* is how many states it would have if no sequences
// of moves met, for each state of the pattern. Its *density* is the share of its bits that are set.
constexpr double kStatesPerSequence = 0.8;
constexpr double kCompactStatesPerSequence = 0.6;
/// The density is the load over 1 plus so many times the load, as sequences meet ever more often.
constexpr double kCrowding = 1.7;
constexpr double kMostBallLoad = 1.5;
constexpr double kMostDensity = 0.5;
/// The logarithm of the look-ups for each node grows by this much with the density.
constexpr double kDensityWeight = 4.5;
/// A look-up's time grows by this power of the ball's size, as it misses more caches.
constexpr double kBallSizeWeight = 0.15;
constexpr double kUsualBallBytes = 1e9;

/// Stored beyond the tiles that are expected, so that the perfect hash has room.
constexpr double kSpareTiles = 1.03;
/// Four for each state of the last lists, and a little for the lists before them.
constexpr double kListBytesPerState = 4.5;
constexpr double kNanosecondsPerSetBit = 1;
constexpr double kNanosecondsPerFetchedByte = 0.15;
constexpr double kNanosecondsPerLink = 250;
constexpr double kNanosecondsPerClearedByte = 1.5;
constexpr double kNanosecondsPerAxisEntry = 30;

/// Sets what the ball costs to build, if this share of the pattern's states lie in its core.
/// Returns the bytes of its tiles.
double price_ball(const StickerPuzzle& puzzle, double core_density, BallPattern& ball) {
  const double rows = puzzle.arrangements(ball.coordinates[1]);
  const double columns = puzzle.arrangements(ball.coordinates[2]);
  const double tile_bytes = std::ceil(rows * columns / 64) * 8;
  const auto tiles = static_cast<double>(ball.tiles);
  const auto links = static_cast<double>(puzzle.moves.size() + 1);
  const double bytes = static_cast<double>(ball.stored_tiles) * tile_bytes;
  const double maps = (rows + columns) * links * kBallSymmetries * sizeof(Coordinate::Value);
  const double list_heads = 2 * tiles * sizeof(std::span<const Place>);
  ball.bytes = bytes + bytes / kCoreFolding + static_cast<double>(ball.list_bytes) + list_heads +
               maps + TileGraph::bytes_for(puzzle, tiles * kSpareTiles) +
               Coordinate::bytes_for(rows + columns, puzzle.moves.size() + kBallSymmetries);
  const double each_link = kNanosecondsPerLink + tile_bytes * kNanosecondsPerFetchedByte +
                           core_density * rows * columns * kNanosecondsPerSetBit;
  ball.build_nanoseconds =
      bytes * kNanosecondsPerClearedByte +
      links * (tiles * each_link + (rows + columns) * kNanosecondsPerAxisEntry);
  return bytes;
}

}  // namespace

void size_ball(const StickerPuzzle& puzzle, double branching, BallSize size, BallPattern& ball) {
  const double states = puzzle.arrangements(ball.colouring);
  const double changing = changing_share(puzzle, ball.colouring);
  const double distinct = ball.is_compact ? kCompactStatesPerSequence : kStatesPerSequence;
  const auto load = [&](std::uint32_t radius) {
    const double sequences =
        static_cast<double>(puzzle.moves.size()) * std::pow(branching, radius) / (branching - 1);
    return distinct * changing * sequences / states;
  };
  const auto density = [&](std::uint32_t radius, double share) {
    return 1 - std::pow(1 - load(radius) / (1 + kCrowding * load(radius)), 1 / share);
  };
  std::uint32_t radius = 2;
  while (load(radius + 1) <= kMostBallLoad && density(radius + 1, size.share) <= kMostDensity) {
    ++radius;
  }
  ball.radius = radius - std::min(size.moves_short, radius - 2);

  const auto tiles = static_cast<double>(ball.tiles);
  ball.stored_tiles = static_cast<std::size_t>(std::ceil(tiles * kSpareTiles * size.share));
  const double entries = states / puzzle.arrangements(ball.coordinates[0]) * tiles;
  ball.list_bytes =
      static_cast<std::size_t>(load(ball.radius - 2) / distinct * entries * kListBytesPerState);
  const double bytes = price_ball(puzzle, density(ball.radius - 1, 1), ball);
  ball.strength = strength_of(puzzle, ball.colouring, count_preserving(puzzle, ball.colouring),
                              kLeastChangingShare) +
                  std::log(load(ball.radius) / changing * kStatesPerSequence / distinct) -
                  kDensityWeight * density(ball.radius, size.share) -
                  kBallSizeWeight * std::log(bytes / kUsualBallBytes);
}

}  // namespace strata::puzzles
