// Every way in which a model's states can be numbered. Each offer refers to the space.
#pragma once

#include "engine/methods/tiled/tiling.hpp"
#include "puzzles/encoding/colour_board.hpp"
#include "puzzles/encoding/model_space.hpp"

namespace strata::puzzles {

detail::Offer<detail::Ranking> offer_model_ranking(const ModelSpace& space);
detail::Offer<detail::Ranking> offer_colour_ranking(const ColourBoard& board);
detail::Offer<detail::Tiling> offer_lane_tiling(const ModelSpace& space);
detail::Offer<detail::Tiling> offer_twist_tiling(const ModelSpace& space);
detail::Offer<detail::Tiling> offer_mask_tiling(const ModelSpace& space, const ColourBoard& board);

}  // namespace strata::puzzles
