#include "puzzles/solve/lower_bounds.hpp"

#include <vector>

#include "engine/tables/depth_map.hpp"
#include "puzzles/encoding/key_codec.hpp"

namespace strata::puzzles {

LowerBounds::LowerBounds(const Puzzle& puzzle, const Options& options, std::uint64_t table_bytes,
                         const detail::Context& context)
    : table_bytes_(table_bytes),
      width_(KeyCodec(puzzle.model).width()),
      context_(context),
      cache_(options.cache, options.on_warning),
      router_(puzzle.rules->router(puzzle.model, {.moves = false}, context)) {}

LowerBounds::Bound LowerBounds::build(const Target& target) const {
  Bound bound{router_->space_of(target)};
  if (!bound.space) return bound;
  const auto room = static_cast<double>(table_bytes_);
  const std::vector<detail::HeuristicOffer> offers = bound.space->heuristics(cache_, room);
  const detail::HeuristicOffer* chosen = &offers.at(0);
  for (const detail::HeuristicOffer& offer : offers) {
    if (offer.bytes <= room) chosen = &offer;
  }
  bound.heuristic = chosen->build(context_);
  return bound;
}

void LowerBounds::read(const Route& route, std::span<std::uint32_t> bounds) const {
  const auto& [space, heuristic] = bounds_.at(route.target);
  if (!space) return;
  std::vector<Word> scratch;
  const std::span<const Word> keys = space->own_keys(route.keys, scratch);
  detail::NodeList node(heuristic->node_bytes());
  node.reserve(1);
  for (std::size_t i = 0; i < route.places.size(); ++i) {
    context_.throw_if_stopped();
    const Word* key = &keys[i * space->graph().width()];
    if (!space->excludes(key)) bounds[route.places[i]] = heuristic->start(key, node.node(0));
  }
}

void LowerBounds::find(std::span<const Cases> lists, const Taker& take) {
  std::vector<std::vector<Route>> routes(lists.size());
  for_each_index(context_, {"look up", lists.size()},
                 [&](std::size_t list) { routes[list] = router_->route(lists[list]); });
  // A table is built on every thread, so not from within a task.
  for (const std::vector<Route>& of_list : routes) {
    for (const Route& route : of_list) {
      if (!bounds_.contains(route.target)) bounds_.emplace(route.target, build(route.target));
    }
  }
  for_each_index(context_, {"look up", lists.size()}, [&](std::size_t list) {
    std::vector bounds(lists[list].keys.size() / width_, detail::kOutside);
    for (const Route& route : routes[list]) read(route, bounds);
    take(list, bounds);
  });
}

}  // namespace strata::puzzles
