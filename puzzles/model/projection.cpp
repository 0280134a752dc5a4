#include "puzzles/model/projection.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "puzzles/model/goals.hpp"

namespace strata::puzzles {

namespace {

/// What a projection keeps of one label.
struct KeptOfLabel {
  /// Itself, an earlier label that it joins, or `kAnyLabel` if it is one of the nameless rest.
  LabelId name = kAnyLabel;
  bool twist = false;
};

Projection project_labels(const Model& model, std::vector<KeptOfLabel> kept) {
  if (model.hole) kept[*model.hole] = {*model.hole, true};
  const std::vector<LabelId> kinds = label_kinds(model);
  Projection projection{.model = model};
  Model& small = projection.model;
  small.labels.clear();
  for (PieceSet& set : small.sets) {
    const std::size_t first = std::exchange(set.first_label, small.labels.size());
    std::map<std::pair<LabelId, unsigned>, LabelId> merged;
    const unsigned all_twists = std::exchange(set.twists, 1);
    for (std::size_t nth = 0; nth < set.labels; ++nth) {
      const auto id = static_cast<LabelId>(first + nth);
      Label label = model.labels[id];
      const auto next = static_cast<LabelId>(small.labels.size());
      LabelId image = next;
      if (!kept[id].twist) label.twists = 1;
      if (kept[id].name < id) {
        image = projection.labels[kept[id].name];
      } else if (kept[id].name == kAnyLabel) {
        image = merged.try_emplace({kinds[id], label.twists}, next).first->second;
        label.name = merged.size() == 1 ? "?" : "?" + std::to_string(merged.size());
      }
      projection.labels.push_back(image);
      if (label.twists > 1) set.twists = all_twists;
      if (image == next) small.labels.push_back(std::move(label));
    }
    set.labels = small.labels.size() - set.first_label;
    if (set.twists > 1) continue;
    for (Move& move : small.moves) {
      std::ranges::fill(std::span(move.twists).subspan(set.first_slot, set.slots), 0);
    }
  }
  projection.take_goals_of(model);
  if (model.hole) small.hole = projection.labels[*model.hole];
  std::set<Ban> bans;
  for (const Ban ban : model.bans) bans.insert({ban.slot, projection.labels[ban.label]});
  small.bans.assign(bans.begin(), bans.end());
  return projection;
}

}  // namespace

State Projection::image(State state) const {
  for (const PieceSet& set : model.sets) {
    for (Cell& cell : std::span(state).subspan(set.first_slot, set.slots)) {
      const LabelId label = cell.label == kAnyLabel ? kAnyLabel : labels[cell.label];
      cell = goal_cell(model, set, label, cell.twist);
    }
  }
  return state;
}

void Projection::take_goals_of(const Model& whole) {
  model.goal = image(whole.goal);
  std::set<State> goals;
  for (const State& pattern : whole.goals) goals.insert(image(pattern));
  model.goals.assign(goals.begin(), goals.end());
  if (most_matches(model) == 1) model.goals.clear();
}

Projection project(const Model& model, std::span<const LabelId> kept, OtherTwists twists) {
  std::vector<KeptOfLabel> labels(model.labels.size(), {.twist = twists == OtherTwists::kept});
  for (const LabelId label : kept) labels[label] = {label, true};
  return project_labels(model, std::move(labels));
}

Projection project_onto_goals(const Model& model, std::span<const LabelId> apart) {
  const std::vector<bool> twists = twists_that_matter(model);
  std::vector<KeptOfLabel> kept(model.labels.size());
  for (std::size_t label = 0; label < kept.size(); ++label) kept[label].twist = twists[label];
  for (const LabelId label : named_labels(model)) kept[label].name = label;
  // The stored tables of goals with no `?:0` have all their named labels apart.
  const auto has_wanted_twists = [](const State& goal) {
    return std::ranges::any_of(goal, asks_only_twist);
  };
  if (apart.empty() && std::ranges::any_of(model.goals, has_wanted_twists)) {
    const std::vector<LabelId> first = interchangeable_labels(model);
    for (const LabelId label : named_labels(model)) kept[label].name = first[label];
  }
  for (const LabelId label : apart) kept[label].name = label;
  return project_labels(model, std::move(kept));
}

Preimages::Preimages(const Model& whole, const Projection& projection)
    : pieces_(projection.model.labels.size()) {
  for (const Cell cell : whole.goal) {
    const LabelId image = projection.labels[cell.label];
    const bool is_lost = projection.model.labels[image].twists == 1;
    pieces_[image].push_back({cell.label, 0, is_lost ? whole.labels[cell.label].twists : 1});
  }
  for (std::vector<Piece>& alike : pieces_) std::ranges::sort(alike, {}, &Piece::label);
}

mpz_class Preimages::count() const {
  mpz_class ways = 1;
  for (const std::vector<Piece>& alike : pieces_) {
    std::map<LabelId, std::size_t> copies;
    for (std::size_t placed = 0; const Piece& piece : alike) {
      ways = ways * ++placed / ++copies[piece.label] * piece.twists;
    }
  }
  return ways;
}

State Preimages::of(State image) const {
  std::vector<std::size_t> used(pieces_.size());
  for (Cell& cell : image) {
    const Piece& piece = pieces_[cell.label][used[cell.label]++];
    cell = {piece.label, static_cast<std::uint16_t>(cell.twist + piece.twist)};
  }
  return image;
}

bool Preimages::next() {
  return std::ranges::any_of(pieces_, [](std::vector<Piece>& alike) {
    for (Piece& piece : alike) {
      piece.twist = (piece.twist + 1) % piece.twists;
      if (piece.twist != 0) return true;
    }
    return std::ranges::next_permutation(alike, {}, &Piece::label).found;
  });
}

void Preimages::shuffle(const std::function<std::uint64_t(std::uint64_t)>& below) {
  for (std::vector<Piece>& alike : pieces_) {
    for (std::size_t left = alike.size(); left > 0; --left) {
      std::swap(alike[left - 1], alike[below(left)]);
      alike[left - 1].twist = static_cast<unsigned>(below(alike[left - 1].twists));
    }
  }
}

}  // namespace strata::puzzles
