#include "puzzles/pairs/router.hpp"

#include <algorithm>

namespace strata::puzzles {

Router::Router(const ModelSpace& space)
    : space_(space),
      relabeller_(space),
      singles_are_direct_(space.outward() == outward_of(space.model()) &&
                          space.model().bans.empty()) {}

Routes Router::route(const Cases& cases) const {
  constexpr std::size_t kFewRoots = 16;
  constexpr std::size_t kFarMore = 4;
  const std::size_t width = space_.codec().width();
  const std::size_t count = cases.keys.size() / width;
  Routes routes = route_from(space_.outward(), cases);
  if (routes.size() <= std::min(kFewRoots, std::max<std::size_t>(1, count / kFarMore)))
    return routes;

  // The goal's own search may have a saved table, so its cases stay.
  std::vector<std::size_t> sharing(count);
  for (const auto& [root, route] : routes) {
    const bool is_goal = std::equal(root.state.begin(), root.state.end(), space_.root());
    for (const std::uint32_t place : route.places)
      sharing[place] = is_goal ? count : route.places.size();
  }
  Routes turned = route_from(opposite(space_.outward()), cases);
  std::vector<bool> turns(count);
  for (const auto& [root, route] : turned) {
    for (const std::uint32_t place : route.places)
      turns[place] = route.places.size() >= kFarMore * sharing[place];
  }
  routes.merge(turned);
  for (auto& [root, route] : routes) {
    Route kept;
    for (std::size_t i = 0; i < route.places.size(); ++i) {
      if (turns[route.places[i]] == (root.outward == space_.outward())) continue;
      kept.places.push_back(route.places[i]);
      kept.keys.insert(kept.keys.end(), &route.keys[i * width], &route.keys[i * width] + width);
    }
    route = std::move(kept);
  }
  std::erase_if(routes, [](const auto& entry) { return entry.second.places.empty(); });
  return routes;
}

Routes Router::route_from(Direction outward, const Cases& cases) const {
  const std::size_t width = space_.codec().width();
  const std::vector<Word> goal(space_.root(), space_.root() + width);
  PairRelabeller relabeller = relabeller_;
  Root root{std::vector<Word>(width), outward};
  std::vector<Word> key(width);
  Routes routes;
  auto last = routes.end();
  std::size_t pair = 0;
  for (std::uint32_t place = 0; place < cases.keys.size() / width; ++place) {
    const Word* start = &cases.keys[place * width];
    const Word* end = goal.data();
    const bool is_pair = pair < cases.pairs.size() && cases.pairs[pair] == place;
    if (is_pair) {
      end = &cases.ends[pair++ * width];
    } else if (space_.model().cases_are_targets) {
      std::swap(start, end);
    }
    if (space_.graph().is_banned(start) || space_.graph().is_banned(end)) continue;
    const bool from_root = outward == Direction::forward;
    if (!relabeller.relabel(from_root ? start : end, from_root ? end : start, root.state.data(),
                            key.data())) {
      continue;
    }
    if (last == routes.end() || last->first != root) last = routes.try_emplace(root).first;
    last->second.places.push_back(place);
    for (const Word word : key) last->second.keys.push_back(word);
  }
  return routes;
}

}  // namespace strata::puzzles
