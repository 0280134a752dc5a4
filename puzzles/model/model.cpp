#include "puzzles/model/model.hpp"

#include <algorithm>
#include <map>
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

std::optional<LabelId> Model::find_label(const PieceSet& set, std::string_view label) const {
  const auto own = std::span(labels).subspan(set.first_label, set.labels);
  const auto found = std::ranges::find(own, label, &Label::name);
  if (found == own.end()) return std::nullopt;
  return static_cast<LabelId>(set.first_label + (found - own.begin()));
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

std::vector<std::string> numbered_labels(std::size_t last) {
  std::vector<std::string> labels;
  for (std::size_t number = 1; number <= last; ++number) labels.push_back(std::to_string(number));
  return labels;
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

std::vector<LabelId> label_kinds(const Model& model) {
  std::vector<std::set<Slot>> banned_from(model.labels.size());
  for (const Ban ban : model.bans) banned_from[ban.label].insert(ban.slot);
  std::vector<LabelId> kinds;
  for (const PieceSet& set : model.sets) {
    std::map<std::set<Slot>, LabelId> firsts;
    for (auto id = static_cast<LabelId>(set.first_label); id < set.first_label + set.labels; ++id) {
      const bool is_needed = id == model.hole && has_slides(model);
      kinds.push_back(is_needed ? id : firsts.try_emplace(banned_from[id], id).first->second);
    }
  }
  return kinds;
}

bool is_banned(const Model& model, const State& state) {
  return std::ranges::any_of(model.bans,
                             [&](Ban ban) { return state[ban.slot].label == ban.label; });
}

bool is_legal(const Model& model, const Move& move, const State& state) {
  return all_conditions(model, move, [&](Condition each) { return each.holds_in(state); });
}

bool has_slides(const Model& model) {
  return std::ranges::any_of(model.moves, [](const Move& move) { return move.hole.has_value(); });
}

bool has_only_slides(const Model& model) {
  return std::ranges::all_of(model.moves, [](const Move& move) { return move.hole.has_value(); });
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

}  // namespace strata::puzzles
