// Every way in which a model's states can be numbered. Each offer refers to the space.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/methods/tiled/tiling.hpp"
#include "puzzles/encoding/colour_board.hpp"
#include "puzzles/encoding/model_space.hpp"

namespace strata::puzzles {

/// Slots that the moves connect, and the pieces that the seeds have in them.
struct Component {
  std::vector<Slot> slots;
  /// In ascending order, and how many there are of each.
  std::vector<LabelId> labels;
  std::vector<std::size_t> counts;
  /// 1 if its pieces are never twisted.
  unsigned twists = 1;

  double twistings() const;
};

/// If the seeds differ in which pieces lie where no move can mix them, each set is one component.
std::vector<Component> components_of(const ModelSpace& space);

/// If there are only slides, and they take the holes to and fro between two classes of slots, the
/// class of each slot.
std::optional<std::vector<bool>> hole_sides(const Model& model, const State& state);

detail::Offer<detail::Ranking> offer_model_ranking(const ModelSpace& space);
detail::Offer<detail::Ranking> offer_colour_ranking(const ColourBoard& board);
/// Empty if it takes longer than this to find out.
std::optional<detail::Offer<detail::Tiling>> offer_lane_tiling(const ModelSpace& space,
                                                               double nanoseconds);
detail::Offer<detail::Tiling> offer_twist_tiling(const ModelSpace& space);
detail::Offer<detail::Tiling> offer_mask_tiling(const ModelSpace& space, const ColourBoard& board);

}  // namespace strata::puzzles
