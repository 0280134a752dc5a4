// Which patterns a puzzle's balls are made of.
#pragma once

#include <span>
#include <vector>

#include "engine/core/stop.hpp"
#include "puzzles/bounds/twisty/ball/ball_pattern.hpp"
#include "puzzles/bounds/twisty/pattern_choice.hpp"

namespace strata::puzzles {

/// What the puzzle's balls are made of. None if it is too large to have balls.
std::vector<Colouring> list_ball_features(const StickerPuzzle& puzzle);

/// Balls of all sizes that fit in the room, and folded forms of the largest. They take after the
/// most symmetric pattern of the ladder, which is not empty. `branching` is how fast the search
/// tree grows. There are none if it grows too slowly for one bit to tell much.
std::vector<BallPattern> list_balls(const StickerPuzzle& puzzle,
                                    std::span<const Colouring> features,
                                    std::span<const Pattern> ladder, double branching, double room,
                                    const detail::Stop& stop = {});

}  // namespace strata::puzzles
