#include "puzzles/bounds/twisty/ball/pattern_ball.hpp"

#include <algorithm>
#include <bit>
#include <iterator>

#include "engine/tables/pattern_fill.hpp"
#include "puzzles/bounds/twisty/ball/ball_growth.hpp"
#include "puzzles/bounds/twisty/ball/tile_graph.hpp"
#include "puzzles/bounds/twisty/table_key.hpp"

namespace strata::puzzles {
namespace {

constexpr std::size_t kPilotsPerWord = sizeof(detail::Word) / sizeof(Pilot);
/// With more, the last pilots take long to find.
constexpr std::size_t kMostTilesPerPilot = 4;
/// One spot in so many is spare.
constexpr std::size_t kSpotsPerSpare = 40;

}  // namespace

PatternBall::PatternBall(const StickerPuzzle& puzzle, const BallPattern& pattern,
                         const detail::TableCache& cache, const detail::Context& context)
    : pilots_(std::bit_ceil(std::max(pattern.tiles / kMostTilesPerPilot, kPilotsPerWord))),
      stored_tiles_(pattern.stored_tiles) {
  const double values =
      puzzle.arrangements(pattern.coordinates[1]) + puzzle.arrangements(pattern.coordinates[2]);
  lease_ = {context.memory, static_cast<std::uint64_t>(Coordinate::bytes_for(
                                values, puzzle.moves.size() + pattern.symmetries->size()))};
  for (const Colouring& each : std::span(pattern.coordinates).subspan(1)) {
    BallAxis& axis = axes_.emplace_back(BallAxis{{puzzle, each}, {}});
    for (const Symmetry& symmetry : *pattern.symmetries) {
      std::ranges::copy(axis.coordinate.images(symmetry), std::back_inserter(axis.images));
    }
  }
  const std::size_t tile_bits = rows().coordinate.size() * columns().coordinate.size();
  tile_words_ = detail::divide_up(tile_bits, 64);
  words_ = {context.memory,
            kFields + pilots_ / kPilotsPerWord + (stored_tiles_ + core_tiles()) * tile_words_};
  fill_pattern(words_,
               {cache_key(puzzle, pattern), puzzle.stickers.describe(pattern.colouring),
                stored_tiles_ * tile_bits},
               cache, context, [&](const detail::Context& own) { build(puzzle, pattern, own); });
}

std::uint64_t PatternBall::cache_key(const StickerPuzzle& puzzle, const BallPattern& pattern) {
  TableKey key("ball-1", pattern.hash_bits, puzzle);
  for (const Colouring& each : pattern.coordinates) key.add(each);
  for (const Symmetry& each : *pattern.symmetries) key.add(each.stickers);
  key.add(std::array<std::size_t, 3>{pattern.radius, pattern.tiles, pattern.stored_tiles});
  return key.value();
}

BallLayout PatternBall::layout(std::size_t first_tile, std::size_t tiles,
                               std::uint32_t moves_less) const {
  const std::span pilots(reinterpret_cast<Pilot*>(&words_[kFields]), pilots_);
  const std::uint64_t spots = words_[kSpots];
  const std::size_t tile_bytes = tile_words_ * sizeof(detail::Word);
  return {pilots,
          spots,
          (tiles << 32) / spots,
          reinterpret_cast<std::uint8_t*>(pilots.data() + pilots_) + first_tile * tile_bytes,
          tile_bytes,
          static_cast<std::uint32_t>(columns().coordinate.size()),
          static_cast<std::uint32_t>(words_[kRadius] - moves_less)};
}

void PatternBall::build(const StickerPuzzle& puzzle, const BallPattern& pattern,
                        const detail::Context& context) {
  const TileGraph graph(puzzle, pattern, context);
  words_[kSpots] = std::max(stored_tiles_, graph.size() + graph.size() / kSpotsPerSpare + 1);
  const BallLayout bits = whole();
  // Tiles that are left to share a spot are merged, as in a folded ball.
  choose_pilots(graph.keys(), bits.pilots, bits.spots);
  words_[kRadius] = grow_ball(*this, graph, pattern, context);
}

}  // namespace strata::puzzles
