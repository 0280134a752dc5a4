#include "engine/solve/ida/path_states.hpp"

#include "engine/core/invariant.hpp"

namespace strata::detail {

PathStates::PathStates(const Space& space, const Word* start, std::span<const MoveId> path,
                       const PathFinder& find, MemoryBudget& memory)
    : DepthList(space.graph().width(), memory),
      space_(space),
      width_(space.graph().width()),
      layers_(path.size() + 1) {
  add_path(start, path);
  Neighbours next(width_);
  for (auto depth = static_cast<std::uint32_t>(path.size()); depth > 0; --depth) {
    StateList asked(width_, memory);
    for (const std::uint32_t number : layers_[depth]) {
      next.clear();
      space.graph().neighbours(states()[number], opposite(space.outward()), next);
      for (std::size_t i = 0; i < next.size(); ++i) {
        const Word* state = next.state(i);
        if (contains(state) || !asked.add(state)) continue;
        if (const auto onward = find(state, depth - 1)) add_path(state, *onward);
      }
    }
  }
}

/// Stops where the path joins one that is known.
void PathStates::add_path(const Word* start, std::span<const MoveId> path) {
  Neighbours next(width_);
  for (const Word* state = start; add(state, static_cast<std::uint32_t>(path.size()));
       path = path.subspan(1)) {
    const std::uint32_t number = states().size() - 1;
    layers_[path.size()].push_back(number);
    if (path.empty()) return;
    next.clear();
    space_.graph().neighbours(states()[number], opposite(space_.outward()), next);
    std::size_t i = 0;
    while (i < next.size() && next.move(i) != path.front()) ++i;
    invariant(i < next.size(), "the moves that IDA* found are legal");
    state = next.state(i);
  }
}

}  // namespace strata::detail
