// The first layers of a tiled search have so few states in each tile that it is quicker to push
// each state to its neighbours than to pull whole tiles.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/methods/tiled/planes.hpp"
#include "engine/methods/tiled/tile_status.hpp"

namespace strata::detail {

class ThinLayers {
 public:
  /// The tiling must be able to step, and one move must undo each move.
  ThinLayers(const Tiling& tiling, std::span<const std::uint64_t> seeds, Context context)
      : tiling_(tiling), context_(std::move(context)), frontier_(seeds.begin(), seeds.end()) {}

  /// Once this is false, and a layer has been pulled, no layer can be pushed again.
  bool pushing_repays(const TileStatus& status) const;
  /// Adds the next layer to the planes and the status, whose layer the caller then closes.
  void push(Planes& planes, TileStatus& status);

 private:
  const Tiling& tiling_;
  Context context_;
  /// The indices of the last layer. Empty if they were too many to keep.
  std::vector<std::uint64_t> frontier_;
  std::vector<std::uint64_t> next_;
};

}  // namespace strata::detail
