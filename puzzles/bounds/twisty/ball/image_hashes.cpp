#include "puzzles/bounds/twisty/ball/image_hashes.hpp"

#include <numeric>
#include <utility>

namespace strata::puzzles {

PieceTerms<ImageHashes> image_hash_terms(const StickerPuzzle& puzzle, const BallPattern& pattern,
                                         const Symmetry& view, bool of_inverse) {
  std::vector<ImageHashes> all(puzzle.slots * puzzle.stickers.size());
  for (std::size_t lane = 0; lane < kBallSymmetries; ++lane) {
    // A spare lane repeats an earlier one, so it never has the least hash.
    const Symmetry& symmetry = (*pattern.symmetries)[lane % pattern.symmetries->size()];
    const PatternHash hash(puzzle, pattern.coordinates[0], composed(view, symmetry));
    for (std::size_t i = 0; const std::uint64_t term : hash.terms(puzzle, of_inverse)) {
      all[i++][lane] = static_cast<std::uint32_t>(term << (32 - pattern.hash_bits));
    }
  }
  return {std::move(all), puzzle.stickers.size()};
}

ImageHashes hash_images(const PieceTerms<ImageHashes>& terms, const Place* places) {
  ImageHashes sums;
  std::iota(sums.begin(), sums.end(), 0U);
  for (std::size_t i = 0; i < terms.pieces; ++i) {
    const ImageHashes& term = terms.terms[i * terms.places + places[terms.first + i]];
    for (std::size_t lane = 0; lane < kBallSymmetries; ++lane) sums[lane] += term[lane];
  }
  return sums;
}

}  // namespace strata::puzzles
