// A node is the state, its parent's state, and its history.
#include <algorithm>
#include <vector>

#include "engine/core/hash.hpp"
#include "engine/search/heuristic.hpp"

namespace strata::detail {
namespace {

class OwnLowerBound final : public GraphHeuristic {
 public:
  explicit OwnLowerBound(const Space& space)
      : GraphHeuristic(space, opposite(space.outward())),
        width_(space.graph().width()),
        bound_(space.lower_bound()) {}

 private:
  void bounds_of(std::span<const Word> states, std::span<std::uint32_t> bounds) const override {
    for (std::size_t i = 0; i < bounds.size(); ++i) bounds[i] = bound_(&states[i * width_]);
  }

  std::size_t width_;
  LowerBound bound_;
};

}  // namespace

std::vector<HeuristicOffer> Space::heuristics(const TableCache& /*cache*/, double /*room*/) const {
  constexpr double kChildNanoseconds = 25;
  if (!lower_bound()) return {};
  const auto build = [this](const Context&) { return std::make_unique<OwnLowerBound>(*this); };
  return {{.build = build, .node_nanoseconds = kChildNanoseconds * graph().degree()}};
}

std::uint32_t GraphHeuristic::start(const Word* state, std::byte* node) const {
  Word* words = reinterpret_cast<Word*>(node);
  copy_state(state, words, width_);
  copy_state(state, words + width_, width_);
  words[2 * width_] = 0;
  if (space_.is_seed(state)) return 0;
  std::uint32_t bound = 0;
  bounds_of({state, width_}, {&bound, 1});
  return std::max(bound, 1U);
}

void GraphHeuristic::expand(const std::byte* parents, std::size_t count, std::uint32_t left,
                            NodeList& children) const {
  struct Child {
    Branch branch;
    std::uint32_t history;
  };
  const auto parent_at = [&](std::size_t i) {
    return reinterpret_cast<const Word*>(parents + i * node_bytes());
  };
  std::vector<Child> candidates;
  std::vector<Word> states;
  Neighbours next(width_);
  for (std::uint32_t parent = 0; parent < count; ++parent) {
    const Word* node = parent_at(parent);
    next.clear();
    space_.graph().neighbours(node, inward_, next);
    for (std::size_t i = 0; i < next.size(); ++i) {
      const Word* state = next.state(i);
      if (same_state(state, node + width_, width_) || (left == 0 && !space_.is_seed(state)))
        continue;
      const std::uint32_t history =
          after(static_cast<std::uint32_t>(node[2 * width_]), next.move(i));
      if (history == kPruned) continue;
      candidates.push_back({{parent, next.move(i)}, history});
      states.insert(states.end(), state, state + width_);
    }
  }

  std::vector<std::uint32_t> bounds(candidates.size());
  if (left > 0) bounds_of(states, bounds);
  children.reserve(candidates.size());
  std::size_t kept = 0;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (bounds[i] > left) continue;
    Word* node = reinterpret_cast<Word*>(children.node(kept));
    copy_state(&states[i * width_], node, width_);
    copy_state(parent_at(candidates[i].branch.parent), node + width_, width_);
    node[2 * width_] = candidates[i].history;
    children.branches()[kept++] = candidates[i].branch;
  }
  children.set_size(kept);
}

}  // namespace strata::detail
