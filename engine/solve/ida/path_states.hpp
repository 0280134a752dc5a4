// The states on a case's shortest paths, found without listing the paths, which can be countless.
//
// Layer by layer, each neighbour of a state on a path is asked whether it is one move closer. The
// answer needs only one path, so it is a search with every kind of pruning.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/solve/depth_list.hpp"

namespace strata::detail {

/// A path of this many moves from the state, if it has one. It has none that is shorter.
using PathFinder =
    std::function<std::optional<std::vector<MoveId>>(const Word* state, std::uint32_t moves)>;

/// Gives those states their depths, and all others `kOutside`.
class PathStates final : public DepthList {
 public:
  /// `path` is one shortest path inward from `start`. Throws OutOfMemory.
  PathStates(const Space& space, const Word* start, std::span<const MoveId> path,
             const PathFinder& find, MemoryBudget& memory);

 private:
  void add_path(const Word* start, std::span<const MoveId> path);

  const Space& space_;
  std::size_t width_;
  /// The numbers of the states, by depth.
  std::vector<std::vector<std::uint32_t>> layers_;
};

}  // namespace strata::detail
