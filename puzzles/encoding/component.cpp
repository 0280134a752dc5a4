#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>

#include "puzzles/encoding/indexings.hpp"
#include "puzzles/model/permutation.hpp"

namespace strata::puzzles {
namespace {

/// Empty if the seeds do not all have the same pieces in each of these groups of slots.
std::vector<Component> components_in(const ModelSpace& space,
                                     std::vector<std::vector<Slot>> groups) {
  const Model& model = space.model();
  std::vector<std::uint8_t> turned(model.slots());
  for (const Move& move : model.moves) {
    for (std::size_t slot = 0; slot < turned.size(); ++slot) turned[slot] |= move.twists[slot];
  }
  const std::span<const Word> seeds = space.seeds();
  std::vector<std::ptrdiff_t> excess(model.labels.size());
  std::vector<Component> components;
  for (std::vector<Slot>& slots : groups) {
    Component component{.slots = std::move(slots)};
    std::map<LabelId, std::size_t> pieces;
    for (const Slot slot : component.slots) ++pieces[space.root_state()[slot].label];
    for (const auto& [label, count] : pieces) {
      component.labels.push_back(label);
      component.counts.push_back(count);
    }
    for (std::size_t at = 0; at < seeds.size(); at += space.codec().width()) {
      for (const Slot slot : component.slots) {
        const Cell cell = space.codec().fields()[slot].cell_in(&seeds[at]);
        ++excess[cell.label];
        --excess[space.root_state()[slot].label];
        if (turned[slot] != 0 || cell.twist != 0) component.twists = model.set_of(slot).twists;
      }
      if (std::ranges::any_of(component.labels, [&](LabelId label) { return excess[label] != 0; }))
        return {};
    }
    components.push_back(std::move(component));
  }
  return components;
}

}  // namespace

double Component::twistings() const { return std::pow(twists, static_cast<double>(slots.size())); }

std::vector<Component> components_of(const ModelSpace& space) {
  std::vector<Component> components = components_in(space, slot_orbits(space.model()));
  if (!components.empty()) return components;
  std::vector<std::vector<Slot>> sets;
  for (const PieceSet& set : space.model().sets) {
    std::vector<Slot>& slots = sets.emplace_back(set.slots);
    std::iota(slots.begin(), slots.end(), static_cast<Slot>(set.first_slot));
  }
  return components_in(space, std::move(sets));
}

std::optional<std::vector<bool>> hole_sides(const Model& model, const State& state) {
  if (!has_only_slides(model)) return std::nullopt;
  std::vector<std::vector<Slot>> beside(model.slots());
  for (const Move& move : model.moves) {
    beside[*move.hole].push_back(move.takes[*move.hole]);
    beside[move.takes[*move.hole]].push_back(*move.hole);
  }
  std::vector<bool> sides(model.slots());
  std::vector<bool> seen(model.slots());
  for (std::size_t hole = 0; hole < model.slots(); ++hole) {
    if (state[hole].label != model.hole || seen[hole]) continue;
    seen[hole] = true;
    for (std::vector waiting{hole}; !waiting.empty();) {
      const std::size_t slot = waiting.back();
      waiting.pop_back();
      for (const Slot next : beside[slot]) {
        if (seen[next] && sides[next] == sides[slot]) return std::nullopt;
        if (!seen[next]) waiting.push_back(next);
        seen[next] = true;
        sides[next] = !sides[slot];
      }
    }
  }
  return sides;
}

}  // namespace strata::puzzles
