// The first shortest paths of all the states at one depth. In a space too large for a PathTable,
// the walks of a long batch still crowd into the few states near the centre. A walk that reaches
// this layer copies the rest of its path.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "engine/core/context.hpp"
#include "engine/methods/hashed/state_map.hpp"
#include "engine/tables/depth_map.hpp"

namespace strata::detail {

/// Threads may share one.
class WalkedLayer {
 public:
  /// The last layer of a ball of about `most_states` round the space's seeds, which is the map's
  /// centre. Null if that is only the seeds. Throws OutOfMemory.
  static std::unique_ptr<WalkedLayer> within(double most_states, const Space& space,
                                             const DepthMap& map, const Context& context);

  /// Walks the states, which have this depth. `nearer` is a layer of less depth, or null.
  WalkedLayer(const Graph& graph, const DepthMap& map, std::span<const Word> states,
              std::uint32_t depth, const WalkedLayer* nearer, const Context& context);

  std::uint32_t depth() const { return depth_; }
  /// For each of the `walk_keys`, the number of its path, or `StateMap::kAbsent`.
  void find(std::span<const Word> keys, std::uint32_t* numbers) const {
    numbers_.find_all(keys, numbers);
  }
  std::span<const MoveId> path(std::size_t number) const {
    return moves_.span().subspan(number * depth_, depth_);
  }

 private:
  std::uint32_t depth_;
  Lease lease_;
  StateMap numbers_;
  Buffer<MoveId> moves_;
};

}  // namespace strata::detail
