#include "puzzles/model/model.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <span>
#include <utility>

namespace strata::puzzles {
namespace {

std::vector<std::string> ordered_labels(const std::vector<std::string>& goal_labels) {
  std::vector<std::string> names;
  std::set<std::string> seen;
  for (const std::string& name : goal_labels) {
    if (name != "." && seen.insert(name).second) names.push_back(name);
  }
  const auto is_number = [](const std::string& name) {
    return name.find_first_not_of("0123456789") == std::string::npos;
  };
  if (std::ranges::all_of(names, is_number)) {
    std::ranges::sort(names, {},
                      [](const std::string& name) { return std::pair(name.size(), name); });
  }
  if (std::ranges::find(goal_labels, ".") != goal_labels.end()) names.emplace_back(".");
  return names;
}

}  // namespace

const PieceSet& Model::set_of(std::size_t slot) const {
  return *std::prev(std::ranges::upper_bound(sets, slot, {}, &PieceSet::first_slot));
}

void Model::add_set(std::string set_name, const std::vector<std::string>& goal_labels,
                    unsigned twists) {
  const std::vector<std::string> names = ordered_labels(goal_labels);
  sets.push_back({.name = std::move(set_name),
                  .first_slot = goal.size(),
                  .slots = goal_labels.size(),
                  .first_label = labels.size(),
                  .labels = names.size(),
                  .twists = twists});
  std::map<std::string, LabelId> ids;
  for (const std::string& label : names) {
    ids[label] = static_cast<LabelId>(labels.size());
    if (label == ".") hole = ids[label];
    labels.push_back({label, twists});
  }
  for (const std::string& label : goal_labels) goal.push_back({ids[label], 0});
}

State apply(const Model& model, const Move& move, const State& state) {
  State next(state.size());
  for (std::size_t slot = 0; slot < state.size(); ++slot) {
    const Cell cell = state[move.takes[slot]];
    const unsigned twist = (cell.twist + move.twists[slot]) % model.labels[cell.label].twists;
    next[slot] = {cell.label, static_cast<std::uint16_t>(twist)};
  }
  return next;
}

bool is_banned(const Model& model, const State& state) {
  return std::ranges::any_of(model.bans,
                             [&](Ban ban) { return state[ban.slot].label == ban.label; });
}

bool is_legal(const Model& model, const Move& move, const State& state) {
  if (move.hole && (state[*move.hole].label != model.hole ||
                    state[move.takes[*move.hole]].label == model.hole)) {
    return false;
  }
  return std::ranges::none_of(
      model.bans, [&](Ban ban) { return state[move.takes[ban.slot]].label == ban.label; });
}

bool has_slides(const Model& model) {
  return std::ranges::any_of(model.moves, [](const Move& move) { return move.hole.has_value(); });
}

bool ignores_a_twist(const Model& model, const PieceSet& set) {
  return std::ranges::any_of(std::span(model.labels).subspan(set.first_label, set.labels),
                             [&](const Label& label) { return label.twists != set.twists; });
}

bool moves_are_always_legal(const Model& model) { return model.bans.empty() && !has_slides(model); }

std::vector<std::size_t> count_labels(const Model& model, const State& state) {
  std::vector<std::size_t> counts(model.labels.size());
  for (const Cell cell : state) ++counts[cell.label];
  return counts;
}

bool pieces_all_differ(const Model& model, const State& state) {
  return std::ranges::max(count_labels(model, state)) <= 1;
}

std::vector<std::vector<Slot>> slot_orbits(const Model& model) {
  std::vector<std::size_t> parent(model.slots());
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](std::size_t slot) {
    while (parent[slot] != slot) slot = parent[slot] = parent[parent[slot]];
    return slot;
  };
  for (const Move& move : model.moves) {
    for (std::size_t slot = 0; slot < model.slots(); ++slot) {
      const std::size_t a = root(slot);
      const std::size_t b = root(move.takes[slot]);
      parent[std::max(a, b)] = std::min(a, b);
    }
  }
  std::vector<std::vector<Slot>> orbits(model.slots());
  for (std::size_t slot = 0; slot < model.slots(); ++slot) {
    orbits[root(slot)].push_back(static_cast<Slot>(slot));
  }
  std::erase_if(orbits, [](const auto& orbit) { return orbit.empty(); });
  return orbits;
}

}  // namespace strata::puzzles
