#pragma once

#include <vector>

#include "puzzles/bounds/twisty/colouring.hpp"
#include "puzzles/bounds/twisty/coordinate.hpp"

namespace strata::puzzles {

/// Small colourings to make patterns of, each within one orbit: the twists of all its pieces, where
/// a group of pieces is, and where single pieces are. The groups and the rules for counting twists
/// are those that many moves leave alone, since a pattern that few moves change is slow to solve.
/// Each has fewer than `most_values`, which by default is what a coordinate holds.
std::vector<Colouring> list_features(const StickerPuzzle& puzzle,
                                     double most_values = Coordinate::kMostValues);

/// Features that together show the colouring: each orbit whole if a coordinate can hold it, and
/// otherwise in parts.
std::vector<Colouring> features_of(const StickerPuzzle& puzzle, const Colouring& colouring);

/// The pieces of one kind in `from` keep their colours, and all else is blank.
Colouring kind_alone(const StickerPuzzle& puzzle, const Colouring& from, Slot kind);

}  // namespace strata::puzzles
