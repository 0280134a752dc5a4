#include <fmt/format.h>

#include "engine/methods/tiled/disk/work_folder.hpp"
#include "puzzles/encoding/model_space.hpp"
#include "puzzles/encoding/quotients.hpp"
#include "puzzles/model/fingerprint.hpp"
#include "puzzles/model/state_text.hpp"
#include "puzzles/rules/puzzle.hpp"

namespace strata::puzzles {
namespace {

class QuotientCensus final : public CensusSpace {
 public:
  QuotientCensus(const Model& model, Method method, const SpaceNeeds& needs,
                 const detail::Context& context)
      : searched_(model, method), space_(searched_.model(), &context.memory, context.stop, needs) {}

  const ModelSpace& space() const override { return space_; }
  std::vector<State> states_of(const Word* key, std::size_t most) const override {
    return searched_.whole_states(space_.codec().unpack(key), most);
  }
  mpz_class multiplicity() const override { return searched_.multiplicity(); }
  std::optional<mpz_class> count() const override { return space_.count(Effort::thorough); }
  std::uint64_t fingerprint() const override {
    return puzzles::fingerprint(space_.model(), space_.root_state());
  }

 private:
  SearchedModel searched_;
  ModelSpace space_;
};

std::optional<std::string> describe_ban(const Model& model, const State& state) {
  for (const Ban ban : model.bans) {
    if (state[ban.slot].label != ban.label) continue;
    const PieceSet& set = model.set_of(ban.slot);
    return fmt::format("{} is illegal in slot {} of {}", quoted(model.labels[ban.label].name),
                       ban.slot - set.first_slot + 1, quoted(set.name));
  }
  return std::nullopt;
}

class PermutationRules final : public Rules {
 public:
  std::optional<std::string> check_case(
      const Model& model, const State& start, const State* end,
      std::span<const std::string_view> /*texts*/) const override {
    std::optional<std::string> fault = describe_ban(model, start);
    return fault || end == nullptr ? fault : describe_ban(model, *end);
  }

  std::unique_ptr<Router> router(const Model& model, const SolveSettings& settings,
                                 const detail::Context& context) const override {
    return permutation_router(model, settings, context);
  }

  std::unique_ptr<Referee> referee(const Model& model) const override {
    return permutation_referee(model);
  }

  std::unique_ptr<CensusSpace> census_space(const Model& model, Method method,
                                            const ExploreSettings& settings,
                                            const detail::Context& context) const override {
    SpaceNeeds needs{.lists_seeds = true};
    if (!settings.workdir.empty()) {
      const auto saved = detail::WorkFolder::read_manifest(settings.workdir);
      if (saved) needs.layout = saved->layout.name;
    }
    return std::make_unique<QuotientCensus>(model, method, needs, context);
  }

  void draw_cases(const Model& model, const DrawRequest& request, Method method,
                  const detail::Context& context, const CaseTaker& take) const override {
    puzzles::draw_cases(model, request, method, context, take);
  }

  std::vector<Step> steps(const Model& model, const State& start,
                          std::span<const MoveId> path) const override {
    std::vector<Step> steps{{.state = start}};
    for (const MoveId id : path) {
      const Move& move = model.moves[id];
      steps.push_back({move.name, puzzles::apply(model, move, steps.back().state)});
    }
    return steps;
  }

  std::uint64_t fingerprint(const Model& model) const override {
    return puzzles::fingerprint(model, model.goal);
  }

  bool has_metric(Metric metric) const override { return metric < Metric::step; }
};

}  // namespace

const std::shared_ptr<const Rules>& permutation_rules() {
  static const std::shared_ptr<const Rules> rules = std::make_shared<PermutationRules>();
  return rules;
}

}  // namespace strata::puzzles
