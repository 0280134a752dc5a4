#include "puzzles/model/goals.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <span>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "puzzles/model/input_error.hpp"
#include "puzzles/model/state_text.hpp"

namespace strata::puzzles {
namespace {

bool is_wildcard(Cell cell) { return cell.label == kAnyLabel || cell.twist == kAnyTwist; }

Cell twisted_piece(const Model& model, LabelId label, unsigned twist) {
  return {label, static_cast<std::uint16_t>(twist % model.labels[label].twists)};
}

/// For each label, how many of its pieces the pattern leaves for its wildcards.
std::vector<std::ptrdiff_t> spare_pieces(const Model& model, const State& pattern,
                                         const State& pieces) {
  std::vector<std::ptrdiff_t> spare(model.labels.size());
  for (const Cell cell : pieces) ++spare[cell.label];
  for (const Cell cell : pattern) {
    if (cell.label != kAnyLabel) --spare[cell.label];
  }
  return spare;
}

class MatchLister {
 public:
  MatchLister(const Model& model, const State& pattern,
              const std::function<bool(const State&)>& visit)
      : model_(model),
        visit_(visit),
        pattern_(pattern),
        state_(pattern),
        spare_(spare_pieces(model, pattern, model.goal)),
        banned_(pattern.size()) {
    for (const Ban ban : model.bans) banned_[ban.slot].insert(ban.label);
    for (std::size_t slot = 0; slot < pattern.size(); ++slot) {
      if (is_wildcard(pattern[slot])) open_.push_back(slot);
    }
    // The slots with the fewest choices come first, so that dead ends are short. A slot that names
    // its piece is never one, and comes last.
    std::ranges::sort(open_, std::greater(), [&](std::size_t slot) {
      return std::tuple(pattern[slot].label == kAnyLabel, banned_[slot].size(), slot);
    });
  }

  bool fill_from(std::size_t filled) {
    if (filled == open_.size()) return visit_(state_);
    const std::size_t slot = open_[filled];
    if (pattern_[slot].label != kAnyLabel) return fill_with(pattern_[slot].label, filled);
    const PieceSet& set = model_.set_of(slot);
    for (auto id = static_cast<LabelId>(set.first_label); id < set.first_label + set.labels; ++id) {
      if (spare_[id] == 0 || banned_[slot].contains(id)) continue;
      --spare_[id];
      if (!fill_with(id, filled)) return false;
      ++spare_[id];
    }
    return true;
  }

 private:
  /// Puts the piece in the next open slot, with each twist that the pattern allows there.
  bool fill_with(LabelId label, std::size_t filled) {
    const std::size_t slot = open_[filled];
    const bool is_free = pattern_[slot].twist == kAnyTwist;
    for (unsigned twist = 0; twist < (is_free ? model_.labels[label].twists : 1); ++twist) {
      state_[slot] = twisted_piece(model_, label, is_free ? twist : pattern_[slot].twist);
      if (!fill_from(filled + 1)) return false;
    }
    return true;
  }

  const Model& model_;
  const std::function<bool(const State&)>& visit_;
  const State& pattern_;
  State state_;
  std::vector<std::ptrdiff_t> spare_;
  std::vector<std::set<LabelId>> banned_;
  std::vector<std::size_t> open_;
};

/// The pattern filled in, or else any match that is not banned.
std::optional<State> legal_match(const Model& model, const State& pattern) {
  std::optional<State> found = filled(model, pattern, model.goal);
  for (Cell& cell : *found) cell = twisted_piece(model, cell.label, cell.twist);
  if (!is_banned(model, *found)) return found;
  found.reset();
  for_each_match(model, pattern, [&](const State& match) {
    found = match;
    return false;
  });
  return found;
}

/// At least the ways to fill the wildcards of one set, with `spare` as `spare_pieces` gives it.
double most_fillings(const Model& model, const PieceSet& set, const State& pattern,
                     const std::vector<std::ptrdiff_t>& spare) {
  double ways = 1;
  std::vector<unsigned> twists;
  for (std::size_t label = set.first_label; label < set.first_label + set.labels; ++label) {
    for (std::ptrdiff_t alike = 1; alike <= spare[label]; ++alike) {
      twists.push_back(model.labels[label].twists);
      ways = std::round(ways * static_cast<double>(twists.size()) / static_cast<double>(alike));
    }
  }
  // At most, the pieces with the most twists lie under the plain `?`.
  std::ranges::sort(twists, std::greater());
  std::size_t turned = 0;
  for (const Cell cell : std::span(pattern).subspan(set.first_slot, set.slots)) {
    if (cell == kAnyCell && turned < twists.size()) ways *= twists[turned++];
    if (asks_only_label(cell)) ways *= model.labels[cell.label].twists;
  }
  return ways;
}

bool goals_survive_swap(const Model& model, LabelId one, LabelId other) {
  return std::ranges::all_of(model.goals, [&](State pattern) {
    for (Cell& cell : pattern) {
      if (cell.label == one || cell.label == other) cell.label = cell.label == one ? other : one;
    }
    return std::ranges::binary_search(model.goals, pattern);
  });
}

}  // namespace

Cell goal_cell(const Model& model, const PieceSet& set, LabelId label, std::uint16_t twist) {
  if (label == kAnyLabel) return set.twists > 1 ? Cell{label, twist} : kAnyCell;
  const bool is_open = twist == kAnyTwist && model.labels[label].twists > 1;
  return is_open ? Cell{label, twist} : twisted_piece(model, label, twist);
}

bool has_wildcards(const State& pattern) { return std::ranges::any_of(pattern, is_wildcard); }

bool hides_pieces(const State& pattern) {
  return std::ranges::find(pattern, kAnyLabel, &Cell::label) != pattern.end();
}

bool meets(const Model& model, const State& state, const State& pattern) {
  return std::ranges::equal(state, pattern, [&](Cell cell, Cell wanted) {
    return (wanted.label == kAnyLabel || wanted.label == cell.label) &&
           (wanted.twist == kAnyTwist || cell == twisted_piece(model, cell.label, wanted.twist));
  });
}

bool meets_a_goal(const Model& model, const State& state) {
  return std::ranges::any_of(goals_of(model),
                             [&](const State& goal) { return meets(model, state, goal); });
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
    Cell& cell = pattern[slot];
    const Cell own = pieces[slot];
    if (cell.label == kAnyLabel && spare[own.label] > 0) {
      cell.label = own.label;
      --spare[own.label];
    }
    if (cell.twist == kAnyTwist) cell.twist = cell.label == own.label ? own.twist : 0;
  }
  for (const PieceSet& set : model.sets) {
    auto label = static_cast<LabelId>(set.first_label);
    for (Cell& cell : std::span(pattern).subspan(set.first_slot, set.slots)) {
      if (cell.label != kAnyLabel) continue;
      while (spare[label] <= 0) ++label;
      --spare[label];
      cell.label = label;
    }
  }
  return pattern;
}

double most_matches(const Model& model) {
  double total = 0;
  for (const State& pattern : model.goals) {
    const std::vector<std::ptrdiff_t> spare = spare_pieces(model, pattern, model.goal);
    double ways = 1;
    for (const PieceSet& set : model.sets) ways *= most_fillings(model, set, pattern, spare);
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
  named.erase(kAnyLabel);
  return {named.begin(), named.end()};
}

std::vector<bool> twists_that_matter(const Model& model) {
  std::vector<bool> matters(model.labels.size());
  for (const State& pattern : goals_of(model)) {
    for (const Cell cell : pattern) {
      if (!is_wildcard(cell)) matters[cell.label] = true;
    }
    const std::vector<std::ptrdiff_t> spare = spare_pieces(model, pattern, model.goal);
    for (const PieceSet& set : model.sets) {
      const auto cells = std::span(pattern).subspan(set.first_slot, set.slots);
      if (std::ranges::none_of(cells, asks_only_twist)) continue;
      for (std::size_t label = set.first_label; label < set.first_label + set.labels; ++label) {
        if (spare[label] > 0) matters[label] = true;
      }
    }
  }
  return matters;
}

std::vector<LabelId> interchangeable_labels(const Model& model) {
  // Labels that can trade places are wanted in the same slots with the same twists.
  using Places = std::multiset<std::pair<std::size_t, std::uint16_t>>;
  std::vector<Places> places(model.labels.size());
  for (const State& pattern : model.goals) {
    for (std::size_t slot = 0; slot < pattern.size(); ++slot) {
      const Cell cell = pattern[slot];
      if (cell.label != kAnyLabel) places[cell.label].emplace(slot, cell.twist);
    }
  }
  const std::vector<std::size_t> counts = count_labels(model, model.goal);
  const std::vector<LabelId> kinds = label_kinds(model);
  std::vector<LabelId> first(model.labels.size());
  std::iota(first.begin(), first.end(), LabelId{0});
  std::map<std::tuple<Places, LabelId, unsigned>, std::vector<LabelId>> candidates;
  for (const LabelId label : ids_below(first.size())) {
    if (places[label].empty() || counts[label] != 1 || label == model.hole) continue;
    std::vector<LabelId>& earlier =
        candidates[{places[label], kinds[label], model.labels[label].twists}];
    const auto found = std::ranges::find_if(
        earlier, [&](LabelId other) { return goals_survive_swap(model, label, other); });
    first[label] = found != earlier.end() ? *found : earlier.emplace_back(label);
  }
  return first;
}

}  // namespace strata::puzzles
