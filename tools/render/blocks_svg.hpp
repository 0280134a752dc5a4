#pragma once

#include "tools/render/solution.hpp"
#include "tools/render/svg.hpp"

namespace strata::cli {

/// Draws a board with each of its figures in one piece. `corner` is its top left square.
void draw_blocks(Svg& svg, const puzzles::Model& model, const Step& step, const Box& corner,
                 double gap);

}  // namespace strata::cli
