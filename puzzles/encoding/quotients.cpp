#include "puzzles/encoding/quotients.hpp"

#include <algorithm>
#include <vector>

#include "engine/tables/table_file.hpp"
#include "puzzles/encoding/model_space.hpp"
#include "puzzles/model/fingerprint.hpp"
#include "puzzles/model/goals.hpp"

namespace strata::puzzles {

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
  constexpr std::size_t kMostKept = 16;
  // With every twist first. If that leaves too many matches, with those that the goals ask about.
  for (const bool has_all_twists : {true, false}) {
    std::vector<LabelId> kept = named_labels(model);
    for (LabelId next = 0; next <= model.labels.size() && kept.size() <= kMostKept; ++next) {
      if (std::ranges::count(kept, next) > 0) continue;
      Projection larger = has_all_twists ? project(model, kept, OtherTwists::kept)
                                         : project_onto_goals(model, kept);
      if (fits(larger.model)) return larger;
      kept.push_back(next);
    }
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
