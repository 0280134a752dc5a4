#pragma once

#include <cstdint>

#include "engine/methods/hashed/ball.hpp"
#include "engine/tables/depth_map.hpp"

namespace strata::detail {

/// A ball, as a map of depths.
class BallMap final : public DepthMap {
 public:
  /// The ball is round one state, or a span of them.
  BallMap(const Graph& graph, auto centre, Direction outward, const Context& context)
      : ball_(graph, centre, outward, context) {}
  /// If the space cannot list its seeds, the ball is empty and must not grow, but the map has them.
  BallMap(const Space& space, const Context& context)
      : ball_(space.graph(), space.seeds(), space.outward(), context),
        tested_(space.seeds().empty() ? &space : nullptr) {}

  Ball& ball() { return ball_; }
  const Ball& ball() const { return ball_; }

  /// Makes the states outside quicker to look up, until the ball next grows.
  void build_filter(MemoryBudget& memory);

  Extent extent() const override;
  void depths_of(std::span<const Word> states, std::span<std::uint32_t> depths) const override;

 private:
  Ball ball_;
  const Space* tested_ = nullptr;
  /// A Bloom filter small enough for the cache, with two bits of one word for each state.
  Buffer<Word> filter_;
  std::uint32_t filter_radius_ = kOutside;
};

}  // namespace strata::detail
