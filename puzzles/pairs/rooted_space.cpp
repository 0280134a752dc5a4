#include "puzzles/pairs/rooted_space.hpp"

#include "engine/methods/tiled/tiling.hpp"
#include "engine/solve/ida/heuristic.hpp"

namespace strata::puzzles {

detail::Offer<detail::Ranking> RootedSpace::ranking() const { return compiled().ranking(); }

detail::Offer<detail::Tiling> RootedSpace::tiling() const { return compiled().tiling(); }

std::vector<detail::HeuristicOffer> RootedSpace::heuristics(const detail::TableCache& cache,
                                                            double room) const {
  return compiled().heuristics(cache, room);
}

const ModelSpace& RootedSpace::compiled() const {
  std::call_once(once_, [&] {
    compiled_ = std::make_unique<ModelSpace>(base_, base_.codec().unpack(root()), outward());
  });
  return *compiled_;
}

}  // namespace strata::puzzles
