#include "puzzles/api/exploration.hpp"

#include <algorithm>
#include <memory>
#include <numeric>

#include "engine/core/file_replacement.hpp"
#include "engine/explore/explore.hpp"
#include "engine/methods/tiled/disk/work_folder.hpp"
#include "engine/tables/table_writer.hpp"
#include "puzzles/definitions/load.hpp"
#include "puzzles/model/goals.hpp"
#include "puzzles/model/input_error.hpp"
#include "puzzles/model/state_text.hpp"
#include "puzzles/notation/state_parser.hpp"

namespace strata::puzzles {
namespace {

/// `--from` is `--goal`, except that a work folder's search keeps the labels that its start does
/// not use, which are part of its fingerprint. Such a search has five distinct pieces at least.
Puzzle rerooted(Puzzle puzzle, const std::string& from, bool has_work_folder) {
  Model& model = puzzle.model;
  State state;
  if (has_work_folder && !StateParser(model, puzzle.notation).parse(from, state) &&
      !puzzle.rules->check_case(model, state, nullptr, {}) &&
      std::ranges::count(count_labels(model, state), 1) >= 5) {
    model.goal = state;
    model.goals.clear();
  } else {
    choose_goals(puzzle, {&from, 1}, "--from");
  }
  return puzzle;
}

/// Throws InputError if there are too many to count.
Census in_whole_states(Census census, const mpz_class& multiplicity) {
  const mpz_class states = multiplicity * std::reduce(census.layers.begin(), census.layers.end());
  if (!states.fits_ulong_p()) {
    throw InputError(
        "too many states to count: each one searched stands for " + multiplicity.get_str() +
        ", and the limit is 2^64 in all. To count them as one, write a shared label in place of ?, "
        "as in a:? if its twist is open");
  }
  for (std::uint64_t& layer : census.layers) layer *= multiplicity.get_ui();
  return census;
}

/// For a table, so that a refusal of it can say what it is for.
std::string name_with_goals(const Model& model) {
  std::string name = model.name;
  if (model.has_own_goal) return name;
  for (const State& goal : goals_of(model)) name += " --goal '" + format_state(model, goal) + "'";
  return name;
}

/// The puzzle and the settings, in the engine's terms.
struct CensusSearch {
  CensusSearch(const Puzzle& given, const Options& options, const ExploreSettings& settings,
               const detail::Context& context)
      : from(settings.from
                 ? std::optional(rerooted(given, *settings.from, !settings.workdir.empty()))
                 : std::nullopt),
        puzzle(from ? *from : given),
        searched(puzzle.rules->census_space(puzzle.model, options.method, settings, context)),
        space(searched->space()),
        request{.method = options.method,
                .max_depth = options.max_depth,
                .antipodes = settings.antipodes,
                .work_folder = settings.workdir,
                .checkpoint_seconds = settings.checkpoint_seconds,
                .fingerprint = searched->fingerprint(),
                .cluster = settings.cluster} {
    if (settings.save == "-") throw InputError("--save: a table must be a regular file");
    if (settings.save.empty()) return;
    request.recorder =
        &table.emplace(settings.save, name_with_goals(puzzle.model), space, request, context);
  }

  std::optional<Puzzle> from;
  const Puzzle& puzzle;
  std::unique_ptr<CensusSpace> searched;
  const detail::Space& space;
  detail::SearchRequest request;
  std::optional<detail::TableWriter> table;
};

}  // namespace

std::vector<std::string> work_files(const std::string& workdir) {
  return workdir.empty() ? std::vector<std::string>{} : detail::WorkFolder::files_in(workdir);
}

Census take_census(const Puzzle& puzzle, const Options& options, const ExploreSettings& settings,
                   const detail::Context& context, const CensusWriter& write) {
  CensusSearch search(puzzle, options, settings, context);
  const mpz_class multiplicity = search.searched->multiplicity();
  in_whole_states({.layers = {1}}, multiplicity);  // refuses before the search if it can
  // Only a run with a work folder can go on from an unfinished table.
  std::optional<detail::TempFile> unfinished_table;
  if (search.table && settings.workdir.empty()) unfinished_table.emplace(search.table->claim());

  const auto deliver = [&](const detail::Exploration& found) {
    std::vector<std::string> antipodes;
    for (std::size_t at = 0; at < found.antipodes.size(); at += search.space.graph().width()) {
      for (const State& state : search.searched->states_of(&found.antipodes[at],
                                                           settings.antipodes - antipodes.size())) {
        antipodes.push_back(format_state(search.puzzle.model, state));
      }
    }
    if (write) write(in_whole_states(found.census, multiplicity), antipodes);
  };
  return in_whole_states(detail::explore(search.space, search.request, context, deliver).census,
                         multiplicity);
}

CensusPlan plan_census(const Puzzle& puzzle, const Options& options,
                       const ExploreSettings& settings, const detail::Context& context) {
  const CensusSearch search(puzzle, options, settings, context);
  const detail::Plan plan = detail::plan_exploration(search.space, search.request, context);
  const Certainty guess = plan.size > 0 ? Certainty::estimated : Certainty::least;
  CensusPlan needs{.puzzle = puzzle.model.name,
                   .method = plan.method,
                   .memory_bytes = context.memory.total_for(plan.memory_bytes),
                   .memory_is = plan.size_is_known ? Certainty::known : guess,
                   .disk_bytes = plan.disk_bytes,
                   .budget_bytes = context.memory.total(),
                   .fits = plan.memory_bytes <= static_cast<double>(context.memory.left())};
  if (search.table) needs.disk_bytes += search.table->bytes_for(plan);
  if (const auto count = search.searched->count()) {
    needs.reachable = mpz_class(*count * search.searched->multiplicity()).get_str();
  }
  return needs;
}

}  // namespace strata::puzzles
