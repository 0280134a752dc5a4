#include "puzzles/pairs/router.hpp"

namespace strata::puzzles {

Router::Router(const ModelSpace& space)
    : space_(space),
      relabeller_(space),
      singles_are_direct_(space.outward() == outward_of(space.model()) &&
                          space.model().bans.empty()) {}

Routes Router::route(const Cases& cases) const {
  const std::size_t width = space_.codec().width();
  const std::vector<Word> goal(space_.root(), space_.root() + width);
  PairRelabeller relabeller = relabeller_;
  std::vector<Word> root(width);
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
    const bool from_root = space_.outward() == Direction::forward;
    if (!relabeller.relabel(from_root ? start : end, from_root ? end : start, root.data(),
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
