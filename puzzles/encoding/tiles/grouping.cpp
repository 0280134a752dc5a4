#include "puzzles/encoding/tiles/grouping.hpp"

#include <algorithm>
#include <map>
#include <span>

#include <fmt/format.h>

#include "engine/methods/tiled/lane.hpp"
#include "puzzles/encoding/colour_board.hpp"
#include "puzzles/encoding/ranks/multiset_ranks.hpp"
#include "puzzles/model/permutation.hpp"

namespace strata::puzzles {
namespace {

/// The most pieces that all differ, are not holes, and are of one kind.
std::vector<LabelId> lane_candidates(const Model& model, std::span<const LabelId> kinds,
                                     const Component& component) {
  std::map<LabelId, std::vector<LabelId>> alike;
  std::vector<LabelId>* most = &alike[kinds[component.labels[0]]];
  for (std::size_t i = 0; i < component.labels.size(); ++i) {
    const LabelId label = component.labels[i];
    if (component.counts[i] > 1 || label == model.hole) continue;
    std::vector<LabelId>& own = alike[kinds[label]];
    own.push_back(label);
    if (own.size() > most->size()) most = &own;
  }
  return *most;
}

/// A tile must decide alone which moves are legal, and twists must not depend on the order.
const char* obstacle(const Model& model, const State& root, const Component& lanes) {
  const auto outside = [&](std::size_t slot) {
    return !std::ranges::binary_search(lanes.slots, slot);
  };
  if (std::ranges::any_of(model.bans, outside, &Ban::slot)) {
    return "it bans pieces from slots that its distinct pieces never reach";
  }
  const bool slides = has_slides(model);
  for (std::size_t slot = 0; slot < root.size(); ++slot) {
    if (slides && root[slot].label == model.hole && outside(slot)) {
      return "it has a hole that its distinct pieces never reach";
    }
  }
  const auto ignores_twist = [&](LabelId label) {
    return model.labels[label].twists < lanes.twists;
  };
  if (std::ranges::any_of(lanes.labels, ignores_twist))
    return "some of its pieces ignore their twist, and the others do not";
  return nullptr;
}

/// Only half of the orders of distinct pieces can be reached if every move is an even permutation,
/// or if every move is a swap that takes the hole to the other side.
void halve_by_parity(const ModelSpace& space, const Component& lanes, Grouping& grouping) {
  constexpr std::size_t kMostSlots = 32;
  const Model& model = space.model();
  if (space.kept_layout() == kLaneLayout || space.seeds().size() > space.codec().width() ||
      lanes.labels.size() < lanes.slots.size() || lanes.slots.size() > kMostSlots ||
      grouping.counts[1] < 2) {
    return;
  }
  const auto is_odd = [&](const Move& move) {
    return is_odd_on(model.set_of(lanes.slots[0]), move,
                     [&](Slot slot) { return std::ranges::binary_search(lanes.slots, slot); });
  };
  if (std::ranges::none_of(model.moves, is_odd)) {
    grouping.hole_sides.assign(model.slots(), false);
  } else if (auto sides = hole_sides(model, space.root_state())) {
    grouping.hole_sides = std::move(*sides);
  } else {
    return;
  }
  grouping.halved = grouping.counts[2] < 2 ? 1 : 2;
}

}  // namespace

std::variant<Grouping, std::string> group_pieces(const ModelSpace& space) {
  const Model& model = space.model();
  const State& root = space.root_state();
  const std::vector<Component> components = components_of(space);
  const std::vector<LabelId> kinds = label_kinds(model);
  const Component* lanes = nullptr;
  std::vector<LabelId> ordered;
  std::string refusal;
  std::size_t most_distinct = 0;
  for (const Component& component : components) {
    std::vector<LabelId> candidates = lane_candidates(model, kinds, component);
    most_distinct = std::max(most_distinct, candidates.size());
    if (candidates.size() < detail::kLanePieces || candidates.size() <= ordered.size()) continue;
    if (const char* reason = obstacle(model, root, component)) {
      refusal = reason;
      continue;
    }
    lanes = &component;
    ordered = std::move(candidates);
  }
  if (lanes == nullptr && !refusal.empty()) return refusal;
  if (lanes == nullptr) {
    return fmt::format("lanes need five distinct pieces that mix{}, not {}; and masks need {}",
                       model.bans.empty() ? "" : " and are illegal in the same slots",
                       most_distinct, ColourBoard::obstacle(model, root));
  }

  ordered.resize(std::min(ordered.size(), kOrderedGroups * detail::kLanePieces));
  Grouping grouping{.slots = lanes->slots};
  grouping.colours.resize(kOrderedGroups);
  grouping.counts.resize(kOrderedGroups);
  for (std::size_t i = 0; i < ordered.size(); ++i) {
    grouping.colours[i / detail::kLanePieces].push_back(ordered[i]);
    ++grouping.counts[i / detail::kLanePieces];
  }
  for (std::size_t i = 0; i < lanes->labels.size(); ++i) {
    if (std::ranges::binary_search(ordered, lanes->labels[i])) continue;
    grouping.colours.push_back({lanes->labels[i]});
    grouping.counts.push_back(lanes->counts[i]);
  }
  for (const Component& component : components) {
    grouping.rest_bound *= component.twistings();
    if (&component != lanes) grouping.rest_bound *= MultisetRanks::size_for(component.counts);
  }
  halve_by_parity(space, *lanes, grouping);
  return grouping;
}

}  // namespace strata::puzzles
