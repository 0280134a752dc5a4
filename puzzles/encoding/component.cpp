#include "puzzles/encoding/component.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "puzzles/model/permutation.hpp"

namespace strata::puzzles {

double Component::twistings() const { return std::pow(twists, static_cast<double>(slots.size())); }

std::vector<Component> components_of(const Model& model, const State& state) {
  std::vector<std::uint8_t> turned(model.slots());
  for (const Move& move : model.moves) {
    for (std::size_t slot = 0; slot < turned.size(); ++slot) turned[slot] |= move.twists[slot];
  }
  std::vector<Component> components;
  for (std::vector<Slot>& slots : slot_orbits(model)) {
    Component component{.slots = std::move(slots)};
    std::map<LabelId, std::size_t> pieces;
    for (const Slot slot : component.slots) {
      ++pieces[state[slot].label];
      if (turned[slot] != 0 || state[slot].twist != 0) component.twists = model.set_of(slot).twists;
    }
    for (const auto& [label, count] : pieces) {
      component.labels.push_back(label);
      component.counts.push_back(count);
    }
    components.push_back(std::move(component));
  }
  return components;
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
