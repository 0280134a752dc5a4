#include "puzzles/library/goal_set_solver.hpp"

#include <algorithm>
#include <utility>

#include "puzzles/encoding/model_space.hpp"
#include "puzzles/encoding/quotients.hpp"
#include "puzzles/library/kept_searches.hpp"
#include "puzzles/model/goals.hpp"
#include "puzzles/model/input_error.hpp"

namespace strata::puzzles {
namespace {

SolveSettings in_quotient(SolveSettings settings) {
  settings.is_quotient = true;
  return settings;
}

/// A table or a method that fits the goals need not fit another end.
SolveSettings for_other_ends(SolveSettings settings) {
  settings.table.reset();
  Method& method = settings.options.method;
  if (method == Method::ranked || method == Method::tiled) method = Method::automatic;
  return settings;
}

}  // namespace

GoalSetSolver::Quotient::Quotient(Projection its_projection, SolveSettings settings,
                                  const detail::Context& context)
    : projection(std::move(its_projection)),
      codec(projection.model),
      solver(projection.model, in_quotient(std::move(settings)), context) {}

GoalSetSolver::GoalSetSolver(const Model& model, const SolveSettings& settings,
                             const detail::Context& context)
    : model_(model), settings_(settings), context_(context), codec_(model) {
  if (model.goals.empty()) return;
  of_goals_ = std::make_unique<Quotient>(
      quotient_for(model, settings.options.method, settings.table), settings, context);
}

CaseSolver& GoalSetSolver::solver_of_pairs() {
  if (of_pairs_) return *of_pairs_;
  without_goals_ = std::make_unique<Model>(model_);
  without_goals_->goals.clear();
  return of_pairs_.emplace(*without_goals_, for_other_ends(settings_), context_);
}

/// A case with the wrong pieces is in no part, since a quotient might not show that.
GoalSetSolver::Parts GoalSetSolver::split(const Cases& cases) const {
  const std::size_t width = codec_.width();
  const std::vector<std::size_t> pieces = count_labels(model_, model_.goal);
  std::vector<std::size_t> counts;
  std::optional<Relabeller> relabeller;
  std::vector<Word> start(width);
  Parts parts;
  cases.for_each(width, [&](std::uint32_t place, const CaseEnds& ends) {
    Part* part = &parts.plain;
    CaseEnds own = ends;
    if (ends.wildcards != nullptr) {
      if (!relabeller) relabeller.emplace(model_, codec_);
      const std::optional<OpenEnd> open =
          open_end_of(model_, codec_, *relabeller, ends, start.data());
      if (!open) return;
      part = &parts.to_open_ends[*open];
      own = {start.data()};
    } else if (ends.end == nullptr && of_goals_) {
      counts.assign(pieces.size(), 0);
      for (const Field& field : codec_.fields()) ++counts[field.cell_in(ends.start).label];
      if (counts != pieces) return;
      part = &parts.to_goals;
    }
    part->places.push_back(place);
    part->cases.add(width, own);
  });
  return parts;
}

Cases GoalSetSolver::images_of(const Cases& cases, const Quotient& quotient) const {
  const std::size_t count = cases.keys.size() / codec_.width();
  Cases images{.keys = std::vector<Word>(count * quotient.codec.width())};
  for (std::size_t i = 0; i < count; ++i) {
    const Word* key = &cases.keys[i * codec_.width()];
    Word* image = &images.keys[i * quotient.codec.width()];
    for (std::size_t slot = 0; slot < model_.slots(); ++slot) {
      const Field& field = quotient.codec.fields()[slot];
      image[field.word] |=
          field.placed(quotient.projection.image(codec_.fields()[slot].cell_in(key)));
    }
  }
  return images;
}

void GoalSetSolver::solve(const Cases& cases, double to_come, CaseAnswers& answers,
                          const detail::EarlyAnswers& early, CaseSolver* plain) {
  Parts parts = split(cases);
  if (of_goals_ && parts.to_goals.cases.keys.size() == cases.keys.size()) {
    of_goals_->solver.solve(images_of(cases, *of_goals_), to_come, answers, early);
    return;
  }
  const std::size_t count = cases.keys.size() / codec_.width();
  const double for_each = to_come / std::max(1.0, static_cast<double>(count));
  if (Part& part = parts.plain; !part.places.empty()) {
    (plain != nullptr ? *plain : solver_of_pairs())
        .solve(part.cases, for_each * static_cast<double>(part.places.size()), part.answers);
  }
  if (Part& part = parts.to_goals; !part.places.empty()) {
    of_goals_->solver.solve(images_of(part.cases, *of_goals_),
                            for_each * static_cast<double>(part.places.size()), part.answers);
  }
  solve_open_ends(parts, for_each);
  combine(cases, parts, answers);
}

CaseSolver::LookUp GoalSetSolver::look_up_for(const Cases& cases) const {
  if (!cases.pairs.empty() || !of_goals_->solver.look_up_for({})) return {};
  return [this, &cases](CaseAnswers& answers) {
    Parts parts = split(cases);
    const Cases images = images_of(parts.to_goals.cases, *of_goals_);
    of_goals_->solver.look_up_for(images)(parts.to_goals.answers);
    combine(cases, parts, answers);
  };
}

std::unique_ptr<GoalSetSolver::Quotient> GoalSetSolver::quotient_round(
    const OpenEnd& end, const detail::Context& context) const {
  Model model = model_;
  model.cases_are_targets = false;
  model.goal = end.pieces;
  try {
    set_goals(model, {end.pattern});
  } catch (const InputError&) {
    return nullptr;
  }
  return std::make_unique<Quotient>(project_onto_goals(model), for_other_ends(settings_), context);
}

/// An end that several cases share keeps its search for later batches. The others run side by side.
void GoalSetSolver::solve_open_ends(Parts& parts, double to_come_for_each) {
  const auto run = [&](Quotient* quotient, Part& part, double to_come) {
    if (quotient == nullptr) return part.places.clear();
    quotient->solver.solve(images_of(part.cases, *quotient), to_come, part.answers);
  };
  std::vector<std::pair<const OpenEnd, Part>*> others;
  for (auto& entry : parts.to_open_ends) {
    auto& [end, part] = entry;
    if (!kept_.contains(end) && is_worth_keeping(part.places.size(), kept_.size(), context_)) {
      kept_[end] = quotient_round(end, context_);
    }
    if (const auto found = kept_.find(end); found != kept_.end()) {
      run(found->second.get(), part, to_come_for_each * static_cast<double>(part.places.size()));
    } else {
      others.push_back(&entry);
    }
  }
  const auto run_alone = [&](std::pair<const OpenEnd, Part>* entry) {
    run(quotient_round(entry->first, context_.unobserved()).get(), entry->second, 0);
  };
  for_each_index(context_, {"pair", others.size()}, [&](std::size_t i) { run_alone(others[i]); });
  for (auto* entry : others) {
    if (others.size() == 1 && kept_.empty()) break;
    if (!detail::ran_out_of_memory(entry->second.answers)) continue;
    kept_.clear();
    run_alone(entry);
  }
}

void GoalSetSolver::combine(const Cases& cases, Parts& parts, CaseAnswers& answers) const {
  const std::size_t count = cases.keys.size() / codec_.width();
  if (parts.to_goals.places.size() == count) {
    answers = std::move(parts.to_goals.answers);
    return;
  }
  answers.verdicts.assign(count, detail::Question{settings_.options}.no_path());
  answers.moves.clear();
  answers.counts.assign(settings_.count ? count : 0, {});
  answers.paths.assign(settings_.all > 0 ? count : 0, {});
  std::vector<detail::Amendment> amendments;
  const auto take = [&](Part& part) {
    for (std::size_t i = 0; i < part.places.size(); ++i) {
      if (settings_.count) answers.counts[part.places[i]] = std::move(part.answers.counts[i]);
      if (settings_.all > 0) answers.paths[part.places[i]] = std::move(part.answers.paths[i]);
    }
    amendments.push_back(
        {std::move(part.places), std::move(static_cast<detail::Answers&>(part.answers))});
  };
  take(parts.plain);
  take(parts.to_goals);
  for (auto& [end, part] : parts.to_open_ends) take(part);
  amend(answers, amendments);
}

}  // namespace strata::puzzles
