// Fills a ball in time that grows with the states in it, and not with all the pattern's.
//
// The ball is held as lists of states until it is two moves short of its radius, where it is a
// hundred times smaller. Then each tile's list for the next radius is made in scratch, and spread
// at once into the bits of the tiles that lead to it. So no second plane of bits is needed.
#pragma once

#include <cstdint>

#include "engine/core/context.hpp"
#include "puzzles/bounds/twisty/ball/pattern_ball.hpp"
#include "puzzles/bounds/twisty/ball/tile_graph.hpp"

namespace strata::puzzles {

/// Sets the bits of the ball and of its core, and returns the radius that it reached.
std::uint32_t grow_ball(const PatternBall& ball, const TileGraph& graph, const BallPattern& pattern,
                        const detail::Context& context);

}  // namespace strata::puzzles
