#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "engine/search/beam.hpp"

namespace strata::detail {

/// How the nodes of a beam's past layers were reached. Most lines die out, so it drops those now
/// and then.
class Lineage {
 public:
  /// A start has no parent, and its number in place of a move.
  struct Link {
    std::uint32_t parent;
    MoveId move;
  };
  static constexpr std::uint32_t kNoParent = ~std::uint32_t{0};
  static constexpr std::size_t kLayersBetweenPrunings = 16;

  std::vector<Link>& add_layer() {
    if (layers_.size() % kLayersBetweenPrunings == 0) prune();
    return layers_.emplace_back();
  }

  /// Of a node of the last layer.
  BeamPath path_to(std::uint32_t node) const {
    BeamPath path;
    auto layer = layers_.rbegin();
    Link link = (*layer)[node];
    for (; link.parent != kNoParent; link = (*++layer)[link.parent])
      path.moves.push_back(link.move);
    std::ranges::reverse(path.moves);
    path.start = link.move;
    return path;
  }

 private:
  void prune() {
    std::vector<std::uint32_t> numbers;
    for (std::size_t depth = layers_.size(); depth > 1; --depth) {
      std::vector<Link>& parents = layers_[depth - 2];
      std::vector<Link> kept;
      numbers.assign(parents.size(), kNoParent);
      for (Link& link : layers_[depth - 1]) {
        if (link.parent == kNoParent) continue;
        std::uint32_t& number = numbers[link.parent];
        if (number == kNoParent) {
          number = static_cast<std::uint32_t>(kept.size());
          kept.push_back(parents[link.parent]);
        }
        link.parent = number;
      }
      const bool were_all_kept = kept.size() == parents.size();
      parents = std::move(kept);
      if (were_all_kept && depth + kLayersBetweenPrunings < layers_.size()) return;
    }
  }

  std::vector<std::vector<Link>> layers_;
};

}  // namespace strata::detail
