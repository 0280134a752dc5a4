#include "puzzles/encoding/component.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>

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

bool hole_alternates(const Model& model, const State& state) {
  const auto is_hole = [&](Cell cell) { return cell.label == model.hole; };
  if (std::ranges::count_if(state, is_hole) != 1) return false;
  std::vector<std::vector<Slot>> beside(model.slots());
  for (const Move& move : model.moves) {
    if (!move.hole) return false;
    beside[*move.hole].push_back(move.takes[*move.hole]);
    beside[move.takes[*move.hole]].push_back(*move.hole);
  }
  std::vector<std::optional<bool>> side(model.slots());
  std::vector<Slot> waiting{
      static_cast<Slot>(std::ranges::find_if(state, is_hole) - state.begin())};
  side[waiting.back()] = false;
  while (!waiting.empty()) {
    const Slot slot = waiting.back();
    waiting.pop_back();
    for (const Slot next : beside[slot]) {
      if (side[next] == side[slot]) return false;
      if (!side[next]) waiting.push_back(next);
      side[next] = !*side[slot];
    }
  }
  return true;
}

}  // namespace strata::puzzles
