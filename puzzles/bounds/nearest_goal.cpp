// A bound for several goals, made of the best bound for each.
//
// A node holds one node of each goal's heuristic. A goal that is out of reach of a node is dropped
// for all that lies below it, and the node's children are those that any goal still wants.
#include <algorithm>
#include <array>
#include <cstring>
#include <deque>
#include <tuple>

#include "puzzles/bounds/bounds.hpp"
#include "puzzles/encoding/model_space.hpp"
#include "puzzles/model/goals.hpp"
#include "puzzles/model/projection.hpp"

namespace strata::puzzles {
namespace {

using detail::kOutside;
using detail::NodeList;

constexpr std::size_t kNodeAlignment = 64;

/// For each goal, a bound that is `kOutside` once the goal is dropped. It starts each node.
using GoalBounds = std::array<std::uint32_t, kNodeAlignment / sizeof(std::uint32_t)>;

/// One goal, in its own quotient.
struct OneGoal {
  OneGoal(const Model& with_it_alone, const detail::Stop& stop)
      : quotient(project_onto_goals(with_it_alone)), space(quotient.model, nullptr, stop) {}

  Projection quotient;
  ModelSpace space;
};

class NearestGoalBound final : public detail::Heuristic {
 public:
  NearestGoalBound(const Model& model, std::shared_ptr<const std::deque<OneGoal>> goals,
                   const HeuristicOffers& offers, const detail::Context& context)
      : codec_(model), goals_(std::move(goals)) {
    for (const detail::HeuristicOffer& offer : offers) {
      const std::size_t bytes = parts_.emplace_back(offer.build(context))->node_bytes();
      offsets_.push_back(offsets_.back() +
                         detail::divide_up(bytes, kNodeAlignment) * kNodeAlignment);
    }
  }

  std::size_t node_bytes() const override { return offsets_.back(); }

  std::uint32_t start(const Word* state, std::byte* node) const override {
    GoalBounds bounds;
    bounds.fill(kOutside);
    for (std::size_t goal = 0; goal < parts_.size(); ++goal) {
      const auto& [quotient, space] = (*goals_)[goal];
      const std::vector<Word> image = space.codec().pack(quotient.image(codec_.unpack(state)));
      if (space.excludes(image.data())) continue;
      NodeList own(parts_[goal]->node_bytes());
      own.reserve(1);
      bounds[goal] = parts_[goal]->start(image.data(), own.node(0));
      std::memcpy(node + offsets_[goal], own.node(0), parts_[goal]->node_bytes());
    }
    std::memcpy(node, &bounds, sizeof bounds);
    return std::ranges::min(bounds);
  }

  void expand(const std::byte* parents, std::size_t count, std::uint32_t left,
              NodeList& children) const override {
    std::vector<NodeList> lists;
    lists.reserve(parts_.size());
    std::vector<Child> wanted;
    for (std::size_t goal = 0; goal < parts_.size(); ++goal) {
      expand_for(goal, parents, count, left, lists.emplace_back(parts_[goal]->node_bytes()),
                 wanted);
    }
    std::ranges::sort(wanted, {}, &Child::order);

    GoalBounds dropped;
    dropped.fill(kOutside);
    children.reserve(wanted.size());
    std::size_t kept = 0;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      const auto& [branch, goal, own] = wanted[i];
      if (i == 0 || wanted[i].order() != wanted[i - 1].order()) {
        std::memcpy(children.node(kept), &dropped, sizeof dropped);
        children.branches()[kept++] = branch;
      }
      std::byte* node = children.node(kept - 1);
      std::memset(node + goal * sizeof(std::uint32_t), 0, sizeof(std::uint32_t));
      std::memcpy(node + offsets_[goal], own, parts_[goal]->node_bytes());
    }
    children.set_size(kept);
  }

 private:
  struct Child {
    detail::Branch branch;
    std::size_t goal;
    const std::byte* node;

    std::pair<std::uint32_t, MoveId> order() const { return {branch.parent, branch.move}; }
  };

  void expand_for(std::size_t goal, const std::byte* parents, std::size_t count, std::uint32_t left,
                  NodeList& children, std::vector<Child>& wanted) const {
    const std::size_t bytes = parts_[goal]->node_bytes();
    NodeList own(bytes);
    own.reserve(count);
    std::vector<std::uint32_t> places;
    for (std::uint32_t parent = 0; parent < count; ++parent) {
      const std::byte* node = parents + parent * node_bytes();
      std::uint32_t bound = 0;
      std::memcpy(&bound, node + goal * sizeof bound, sizeof bound);
      if (bound > left + 1) continue;
      std::memcpy(own.node(places.size()), node + offsets_[goal], bytes);
      places.push_back(parent);
    }
    if (places.empty()) return;
    parts_[goal]->expand(own.node(0), places.size(), left, children);
    for (std::size_t i = 0; i < children.size(); ++i) {
      const detail::Branch branch = children.branches()[i];
      wanted.push_back({{places[branch.parent], branch.move}, goal, children.node(i)});
    }
  }

  KeyCodec codec_;
  std::shared_ptr<const std::deque<OneGoal>> goals_;
  std::vector<std::unique_ptr<Heuristic>> parts_;
  /// Where each goal's node starts within a node, and then its size.
  std::vector<std::size_t> offsets_{sizeof(GoalBounds)};
};

}  // namespace

HeuristicOffers offer_nearest_goal(const std::shared_ptr<const Model>& model,
                                   const detail::TableCache& cache, double room,
                                   const detail::Stop& stop) {
  constexpr double kMergedChildNanoseconds = 100;
  const std::size_t count = model->goals.size();
  if (count < 2 || count > std::tuple_size_v<GoalBounds>) return {};
  const auto goals = std::make_shared<std::deque<OneGoal>>();
  std::vector<HeuristicOffers> ladders;
  std::size_t rungs = 0;
  for (const State& pattern : model->goals) {
    Model alone = *model;
    set_goals(alone, {pattern});
    ladders.push_back(offer_bounds(goals->emplace_back(alone, stop).space, cache,
                                   room / static_cast<double>(count)));
    rungs = std::max(rungs, ladders.back().size());
  }

  HeuristicOffers offers(rungs);
  for (std::size_t rung = 0; rung < rungs; ++rung) {
    detail::HeuristicOffer& offer = offers[rung];
    HeuristicOffers parts;
    for (const HeuristicOffers& ladder : ladders) {
      const auto& part = parts.emplace_back(ladder[std::min(rung, ladder.size() - 1)]);
      offer.build_nanoseconds += part.build_nanoseconds;
      offer.bytes += part.bytes;
      offer.node_nanoseconds =
          std::max(offer.node_nanoseconds, part.node_nanoseconds + kMergedChildNanoseconds);
    }
    offer.build = [model, goals, parts](const detail::Context& context) {
      return std::make_unique<NearestGoalBound>(*model, goals, parts, context);
    };
  }
  return offers;
}

}  // namespace strata::puzzles
