#include "engine/search/walked_layer.hpp"

#include <algorithm>
#include <vector>

#include "engine/methods/hashed/ball.hpp"
#include "engine/search/lookup.hpp"

namespace strata::detail {

std::unique_ptr<WalkedLayer> WalkedLayer::within(double most_states, const Space& space,
                                                 const DepthMap& map, const Context& context) {
  // The paths of a thin, deep space must not outgrow its states by more than this.
  constexpr double kMostMovesPerState = 16;
  Ball ball(space.graph(), space.seeds(), space.outward(), context.unobserved());
  std::unique_ptr<WalkedLayer> layer;
  while (ball.radius() < map.extent().radius) {
    const double next = ball.expected_next_layer();
    if (static_cast<double>(ball.size()) + next > most_states ||
        next * ball.radius() > kMostMovesPerState * most_states || ball.advance().states == 0) {
      break;
    }
    layer = std::make_unique<WalkedLayer>(space.graph(), map, ball.layer(ball.radius()),
                                          ball.radius(), layer.get(), context);
  }
  return layer;
}

WalkedLayer::WalkedLayer(const Graph& graph, const DepthMap& map, std::span<const Word> states,
                         std::uint32_t depth, const WalkedLayer* nearer, const Context& context)
    : depth_(depth), moves_(context.memory, states.size() / graph.width() * depth) {
  const std::size_t width = graph.width();
  const std::size_t count = states.size() / width;
  const std::size_t key_width = walks_among_indices(map) ? 1 : width;
  // Many walkers that ask are farther out, and a full map is slow to say so.
  const std::size_t capacity = 2 * count;
  lease_ = {context.memory, StateMap::bytes_for(key_width, capacity)};
  numbers_ = {key_width, capacity};
  const std::size_t walkers = walkers_at_once(graph);
  for_each_index(context, {"write paths", divide_up(count, walkers)}, [&](std::size_t chunk) {
    const std::size_t first = chunk * walkers;
    std::vector<std::uint32_t> depths(std::min(walkers, count - first));
    const std::span<const Word> some = states.subspan(first * width, depths.size() * width);
    std::vector<MoveId> walked;
    look_up_and_walk(graph, map, Direction::forward, some, depths, &walked, nearer);
    std::ranges::copy(walked, &moves_[first * depth]);
    const std::vector<Word> keys = walk_keys(graph, map, some);
    for (std::size_t i = 0; i < depths.size(); ++i)
      numbers_.insert(&keys[i * key_width], static_cast<std::uint32_t>(first + i));
  });
}

}  // namespace strata::detail
