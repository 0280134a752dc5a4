#include "puzzles/bounds/twisty/ball/ball_view.hpp"

#include <utility>
#include <vector>

namespace strata::puzzles {
namespace {

PieceTerms<AxisHashes> axis_hash_terms(const StickerPuzzle& puzzle, const BallPattern& pattern,
                                       const Symmetry& symmetry, bool of_inverse) {
  std::vector<AxisHashes> all(puzzle.slots * puzzle.stickers.size());
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const PatternHash hash(puzzle, pattern.coordinates[axis + 1], symmetry);
    for (std::size_t i = 0; const std::uint64_t term : hash.terms(puzzle, of_inverse)) {
      all[i++][axis] = term;
    }
  }
  return {std::move(all), puzzle.stickers.size()};
}

}  // namespace

BallView::BallView(const StickerPuzzle& puzzle, const BallPattern& pattern, const PatternBall& of,
                   const Symmetry& symmetry, bool inverts)
    : View(puzzle, pattern.colouring, symmetry, inverts),
      ball(&of),
      tile_terms(image_hash_terms(puzzle, pattern, symmetry, inverts)),
      axis_terms(axis_hash_terms(puzzle, pattern, symmetry, inverts)) {}

}  // namespace strata::puzzles
