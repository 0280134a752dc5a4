// Which tile a state lies in, up to symmetry, with no table of all the tile coordinate's values.
//
// The hashes of all the state's images are added up at once, one in each lane of a vector. The
// image with the least hash stands for them all.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "puzzles/bounds/twisty/ball/ball_pattern.hpp"
#include "puzzles/bounds/twisty/coordinate.hpp"

namespace strata::puzzles {

/// A sum with one term for each piece, which depends on the piece's place.
template <class Term>
struct PieceTerms {
  /// Takes the terms by piece and then by place, and drops the pieces at either end that add
  /// nothing.
  PieceTerms(std::vector<Term> all, std::size_t stickers) : places(stickers) {
    const auto adds = [](const Term& term) { return term != Term{}; };
    const auto from = std::ranges::find_if(all, adds) - all.begin();
    const auto to = std::find_if(all.rbegin(), all.rend(), adds).base() - all.begin();
    if (from >= to) return;
    first = static_cast<std::size_t>(from) / places;
    pieces = static_cast<std::size_t>(to - 1) / places + 1 - first;
    terms.assign(all.data() + first * places, all.data() + (first + pieces) * places);
  }

  std::size_t places;
  std::size_t first = 0;
  std::size_t pieces = 0;
  std::vector<Term> terms;
};

/// A hash for each symmetry. In a sum, the lowest bits of each hold the number of its lane.
struct alignas(64) ImageHashes : std::array<std::uint32_t, kBallSymmetries> {};

/// The terms for the state's image under `view`, or for its inverse's.
PieceTerms<ImageHashes> image_hash_terms(const StickerPuzzle& puzzle, const BallPattern& pattern,
                                         const Symmetry& view, bool of_inverse);

ImageHashes hash_images(const PieceTerms<ImageHashes>& terms, const Place* places);

/// The number of the symmetry whose image has this hash.
constexpr std::uint32_t lane_of(std::uint32_t hash) { return hash % kBallSymmetries; }

/// Names a tile by the least and the greatest hash of its images. The least alone would be too
/// often small.
constexpr std::uint64_t tile_key(std::uint32_t least, std::uint32_t greatest) {
  return std::uint64_t{greatest / kBallSymmetries} << 32 | least / kBallSymmetries;
}

}  // namespace strata::puzzles
