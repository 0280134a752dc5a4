// The baseline: a textbook search on one thread, with a hash set from the standard library.
// It borrows strata's packed moves, so that only the search itself differs.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <unordered_set>
#include <vector>

#include "strata/detail/space.hpp"

namespace strata::bench {

using detail::Word;

struct PlainResult {
  std::vector<std::uint64_t> layers;
  std::optional<std::size_t> distance;
};

/// For keys of one word. Stops early at a layer in which `is_goal` finds one, if that is given.
inline PlainResult plain_search(const detail::Graph& graph, Word start, detail::Direction direction,
                                const std::function<bool(Word)>& is_goal,
                                std::size_t max_depth = SIZE_MAX) {
  PlainResult result;
  std::unordered_set<Word> seen{start};
  detail::Neighbours neighbours(1);
  for (std::vector<Word> layer{start}; !layer.empty();) {
    if (is_goal && std::ranges::any_of(layer, is_goal)) result.distance = result.layers.size();
    result.layers.push_back(layer.size());
    if (result.distance || result.layers.size() > max_depth) break;
    std::vector<Word> next;
    for (const Word& state : layer) {
      neighbours.clear();
      graph.neighbours(&state, direction, neighbours);
      for (const Word neighbour : neighbours.states()) {
        if (seen.insert(neighbour).second) next.push_back(neighbour);
      }
    }
    layer = std::move(next);
  }
  return result;
}

}  // namespace strata::bench
