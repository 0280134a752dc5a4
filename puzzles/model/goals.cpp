#include "puzzles/model/goals.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "puzzles/model/input_error.hpp"
#include "puzzles/model/state_text.hpp"

namespace strata::puzzles {
namespace {

/// For each label, how many of its pieces the pattern leaves for its wildcards.
std::vector<std::ptrdiff_t> spare_pieces(const Model& model, const State& pattern,
                                         const State& pieces) {
  std::vector<std::ptrdiff_t> spare(model.labels.size());
  for (const Cell cell : pieces) ++spare[cell.label];
  for (const Cell cell : pattern) {
    if (cell != kAnyCell) --spare[cell.label];
  }
  return spare;
}

class MatchLister {
 public:
  MatchLister(const Model& model, const State& pattern,
              const std::function<bool(const State&)>& visit)
      : model_(model),
        visit_(visit),
        state_(pattern),
        spare_(spare_pieces(model, pattern, model.goal)),
        banned_(pattern.size()) {
    for (const Ban ban : model.bans) banned_[ban.slot].insert(ban.label);
    for (std::size_t slot = 0; slot < pattern.size(); ++slot) {
      if (pattern[slot] == kAnyCell) open_.push_back(slot);
    }
    // The slots with the fewest choices come first, so that dead ends are short.
    std::ranges::sort(open_, std::greater(),
                      [&](std::size_t slot) { return std::pair(banned_[slot].size(), slot); });
  }

  bool fill_from(std::size_t filled) {
    if (filled == open_.size()) return visit_(state_);
    const std::size_t slot = open_[filled];
    const PieceSet& set = model_.set_of(slot);
    for (auto id = static_cast<LabelId>(set.first_label); id < set.first_label + set.labels; ++id) {
      if (spare_[id] == 0 || banned_[slot].contains(id)) continue;
      --spare_[id];
      for (unsigned twist = 0; twist < model_.labels[id].twists; ++twist) {
        state_[slot] = {id, static_cast<std::uint16_t>(twist)};
        if (!fill_from(filled + 1)) return false;
      }
      ++spare_[id];
    }
    return true;
  }

 private:
  const Model& model_;
  const std::function<bool(const State&)>& visit_;
  State state_;
  std::vector<std::ptrdiff_t> spare_;
  std::vector<std::set<LabelId>> banned_;
  std::vector<std::size_t> open_;
};

/// The pattern filled in, or else any match that is not banned.
std::optional<State> legal_match(const Model& model, const State& pattern) {
  std::optional<State> found = filled(model, pattern, model.goal);
  if (!is_banned(model, *found)) return found;
  found.reset();
  for_each_match(model, pattern, [&](const State& match) {
    found = match;
    return false;
  });
  return found;
}

}  // namespace

bool has_wildcards(const State& pattern) {
  return std::ranges::find(pattern, kAnyCell) != pattern.end();
}

bool meets_a_goal(const Model& model, const State& state) {
  const auto meets = [](Cell cell, Cell wanted) { return cell == wanted || wanted == kAnyCell; };
  return std::ranges::any_of(
      goals_of(model), [&](const State& goal) { return std::ranges::equal(state, goal, meets); });
}

std::optional<LabelId> surplus_label(const Model& model, const State& pattern,
                                     const State& pieces) {
  const std::vector<std::ptrdiff_t> spare = spare_pieces(model, pattern, pieces);
  const auto found = std::ranges::find_if(spare, [](std::ptrdiff_t left) { return left < 0; });
  if (found == spare.end()) return std::nullopt;
  return static_cast<LabelId>(found - spare.begin());
}

State filled(const Model& model, State pattern, const State& pieces) {
  std::vector<std::ptrdiff_t> spare = spare_pieces(model, pattern, pieces);
  for (std::size_t slot = 0; slot < pattern.size(); ++slot) {
    if (pattern[slot] != kAnyCell || spare[pieces[slot].label] <= 0) continue;
    pattern[slot] = pieces[slot];
    --spare[pieces[slot].label];
  }
  for (const PieceSet& set : model.sets) {
    auto label = static_cast<LabelId>(set.first_label);
    for (Cell& cell : std::span(pattern).subspan(set.first_slot, set.slots)) {
      if (cell != kAnyCell) continue;
      while (spare[label] <= 0) ++label;
      --spare[label];
      cell = {label, 0};
    }
  }
  return pattern;
}

double most_matches(const Model& model) {
  double total = 0;
  for (const State& pattern : model.goals) {
    const std::vector<std::ptrdiff_t> spare = spare_pieces(model, pattern, model.goal);
    double ways = 1;
    for (const PieceSet& set : model.sets) {
      double placed = 0;
      for (std::size_t label = set.first_label; label < set.first_label + set.labels; ++label) {
        for (std::ptrdiff_t alike = 1; alike <= spare[label]; ++alike) {
          ways =
              std::round(ways * ++placed / static_cast<double>(alike)) * model.labels[label].twists;
        }
      }
    }
    total += ways;
  }
  return std::max(total, 1.0);
}

void for_each_match(const Model& model, const State& pattern,
                    const std::function<bool(const State&)>& visit) {
  if (!is_banned(model, pattern)) MatchLister(model, pattern, visit).fill_from(0);
}

void set_goals(Model& model, std::vector<State> patterns) {
  std::optional<State> first;
  for (const State& pattern : patterns) {
    if (const std::optional<LabelId> label = surplus_label(model, pattern, model.goal)) {
      throw InputError(fmt::format("a goal has {} of {}, but the puzzle's pieces have only {}",
                                   std::ranges::count(pattern, *label, &Cell::label),
                                   quoted(model.labels[*label].name),
                                   count_labels(model, model.goal)[*label]));
    }
    const std::optional<State> match = legal_match(model, pattern);
    if (!match) throw InputError("the puzzle rules this state out as illegal");
    if (!first) first = match;
  }
  model.goal = first.value_or(model.goal);
  const std::set<State> sorted(patterns.begin(), patterns.end());
  model.goals.assign(sorted.begin(), sorted.end());
  if (most_matches(model) == 1) model.goals.clear();
  if (model.cases_are_targets && !model.goals.empty()) {
    throw InputError(
        "this puzzle's cases are targets, so paths start at its goal, which must be one state");
  }
}

std::vector<LabelId> named_labels(const Model& model) {
  std::set<LabelId> named;
  for (const State& pattern : goals_of(model)) {
    for (const Cell cell : pattern) named.insert(cell.label);
  }
  named.erase(kAnyCell.label);
  return {named.begin(), named.end()};
}

}  // namespace strata::puzzles
