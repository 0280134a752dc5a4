#include "puzzles/model/projection.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace strata::puzzles {

State Projection::image(State state) const {
  for (Cell& cell : state) cell = image(cell);
  return state;
}

Projection project(const Model& model, std::span<const LabelId> kept, OtherTwists twists) {
  const std::set<LabelId> apart(kept.begin(), kept.end());
  const std::vector<LabelId> kinds = label_kinds(model);
  Projection projection{.model = model};
  Model& small = projection.model;
  small.labels.clear();
  for (PieceSet& set : small.sets) {
    const std::size_t first = std::exchange(set.first_label, small.labels.size());
    std::map<std::pair<LabelId, unsigned>, LabelId> merged;
    const unsigned all_twists = std::exchange(set.twists, 1);
    for (auto id = static_cast<LabelId>(first); id < first + set.labels; ++id) {
      Label label = model.labels[id];
      const auto next = static_cast<LabelId>(small.labels.size());
      LabelId image = next;
      if (!apart.contains(id) && id != model.hole) {
        if (twists == OtherTwists::ignored) label.twists = 1;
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
  small.goal = projection.image(model.goal);
  if (model.hole) small.hole = projection.labels[*model.hole];
  std::set<Ban> bans;
  for (const Ban ban : model.bans) bans.insert({ban.slot, projection.labels[ban.label]});
  small.bans.assign(bans.begin(), bans.end());
  return projection;
}

}  // namespace strata::puzzles
