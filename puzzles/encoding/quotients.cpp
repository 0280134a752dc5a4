#include "puzzles/encoding/quotients.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "engine/tables/table_file.hpp"
#include "puzzles/encoding/model_space.hpp"
#include "puzzles/model/fingerprint.hpp"
#include "puzzles/model/goals.hpp"

namespace strata::puzzles {
namespace {

bool has_half_wildcards(const State& goal) {
  return std::ranges::any_of(goal, asks_only_twist) || std::ranges::any_of(goal, asks_only_label);
}

/// The labels that no goal names, in order. With `by_named`, the sets that have the most named
/// labels come first, since those need the fewest more to make tiles.
std::vector<LabelId> unnamed_labels(const Model& model, std::span<const LabelId> named,
                                    bool by_named) {
  std::multimap<std::size_t, std::vector<LabelId>, std::greater<>> sets;
  for (const PieceSet& set : model.sets) {
    std::vector<LabelId> own;
    for (auto id = static_cast<LabelId>(set.first_label); id < set.first_label + set.labels; ++id) {
      if (!std::ranges::binary_search(named, id)) own.push_back(id);
    }
    const std::size_t rank = by_named ? set.labels - own.size() : 0;
    sets.emplace(rank, std::move(own));
  }
  std::vector<LabelId> labels;
  for (const auto& [rank, own] : sets) labels.insert(labels.end(), own.begin(), own.end());
  return labels;
}

}  // namespace

Projection quotient_for(const Model& model, Method method,
                        const std::optional<std::filesystem::path>& table) {
  Projection smallest = project_onto_goals(model);
  if (method != Method::tiled && !table) return smallest;

  const std::uint64_t saved = table ? detail::TableFile(*table).header().fingerprint : 0;
  const auto fits = [&](const Model& small) {
    return table ? fingerprint(small, small.goal) == saved
                 : ModelSpace(small).tiling().build != nullptr;
  };
  if (fits(smallest.model)) return smallest;
  constexpr std::size_t kMostKeptLabels = 16;
  // The stored tables of goals with no half wildcard have every twist, and take labels in order.
  const bool has_all_twists = std::ranges::none_of(model.goals, has_half_wildcards);
  std::vector<LabelId> kept = named_labels(model);
  const std::vector<LabelId> others = unnamed_labels(model, kept, !has_all_twists);
  for (std::size_t next = 0; next <= others.size() && kept.size() <= kMostKeptLabels; ++next) {
    Projection larger =
        has_all_twists ? project(model, kept, OtherTwists::kept) : project_onto_goals(model, kept);
    if (fits(larger.model)) return larger;
    if (next < others.size()) kept.push_back(others[next]);
  }
  return smallest;
}

SearchedModel::SearchedModel(const Model& whole, Method method) : whole_(whole) {
  if (whole.goals.empty()) return;
  quotient_ = quotient_for(whole, method);
  preimages_.emplace(whole, *quotient_);
}

std::vector<State> SearchedModel::whole_states(const State& state, std::size_t most) const {
  std::vector<State> states;
  std::optional<Preimages> way = preimages_;
  for (bool more = true; more && states.size() < most; more = way && way->next()) {
    states.push_back(way ? way->of(state) : state);
  }
  return states;
}

void SearchedModel::lift(State& state, Random& random) const {
  if (!preimages_) return;
  Preimages way = *preimages_;
  way.shuffle([&](std::uint64_t bound) { return random.below(bound); });
  state = way.of(std::move(state));
}

}  // namespace strata::puzzles
