#include "puzzles/api/exploration.hpp"

#include <algorithm>
#include <memory>
#include <numeric>

#include "engine/core/file_replacement.hpp"
#include "engine/explore/explore.hpp"
#include "engine/methods/tiled/disk/work_folder.hpp"
#include "engine/tables/table_writer.hpp"
#include "puzzles/definitions/goal_choice.hpp"
#include "puzzles/encoding/model_space.hpp"
#include "puzzles/encoding/quotients.hpp"
#include "puzzles/model/fingerprint.hpp"
#include "puzzles/model/goals.hpp"
#include "puzzles/model/input_error.hpp"
#include "puzzles/model/state_text.hpp"
#include "puzzles/rules/blocks/block_problem.hpp"
#include "puzzles/rules/blocks/block_router.hpp"

namespace strata::puzzles {
namespace {

/// `--from` is `--goal`, except that a work folder's search keeps the labels that its start does
/// not use, which are part of its fingerprint. Such a search has five distinct pieces at least.
Model rerooted(const Model& model, const std::string& from, bool has_work_folder) {
  Definition definition{model};
  State state;
  if (has_work_folder && !StateParser(model).parse(from, state) && !is_banned(model, state) &&
      std::ranges::count(count_labels(model, state), 1) >= 5) {
    definition.model.goal = state;
    definition.model.goals.clear();
  } else {
    choose_goals(definition, {&from, 1}, "--from");
  }
  return std::move(definition.model);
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

/// The model and the settings, in the engine's terms.
struct CensusSearch {
  CensusSearch(const Model& given, const Options& options, const ExploreSettings& settings,
               const detail::Context& context)
      : from(settings.from
                 ? std::optional(rerooted(given, *settings.from, !settings.workdir.empty()))
                 : std::nullopt),
        whole(from ? *from : given),
        searched(whole, options.method),
        space(searched.model(), &context.memory, context.stop),
        request{.method = options.method,
                .max_depth = options.max_depth,
                .antipodes = settings.antipodes,
                .work_folder = settings.workdir,
                .checkpoint_seconds = settings.checkpoint_seconds,
                .fingerprint = fingerprint(space.model(), space.root_state()),
                .cluster = settings.cluster} {
    space.list_seeds();
    if (!settings.workdir.empty()) {
      const auto saved = detail::WorkFolder::read_manifest(settings.workdir);
      if (saved) space.keep_layout(saved->layout.name);
    }
    if (settings.save == "-") throw InputError("--save: a table must be a regular file");
    if (settings.save.empty()) return;
    request.recorder =
        &table.emplace(settings.save, name_with_goals(whole), space, request, context);
  }

  std::optional<Model> from;
  const Model& whole;
  SearchedModel searched;
  ModelSpace space;
  detail::SearchRequest request;
  std::optional<detail::TableWriter> table;
};

/// Blocks are counted round a board: that of `--from`, or a goal that is drawn in full.
struct BlockSearch {
  BlockSearch(const Model& model, const Options& options, const ExploreSettings& settings)
      : space(round_start(model, settings.from), Direction::forward),
        request{.method = options.method,
                .max_depth = options.max_depth,
                .antipodes = settings.antipodes,
                .cluster = settings.cluster} {
    if (!settings.save.empty()) refuse_for_blocks("--save");
    if (!settings.workdir.empty()) refuse_for_blocks("--workdir");
  }

  static std::unique_ptr<BlockProblem> round_start(const Model& model,
                                                   const std::optional<std::string>& from) try {
    if (!from && (model.blocks->drawings.size() != 1 ||
                  std::ranges::count(model.goal, kAnySquare, &Cell::label) > 0)) {
      throw InputError("give the board to start from, since the goal does not show every block");
    }
    return block_problem(
        model, BlockCase::of_board(model, from ? read_block_board(model, *from) : model.goal));
  } catch (const InputError& error) {
    throw InputError(std::string("--from: ") + error.what());
  }

  Census run(const Model& model, const detail::Context& context, const CensusWriter& write) const {
    const auto deliver = [&](const detail::Exploration& found) {
      std::vector<std::string> antipodes;
      for (std::size_t at = 0; at < found.antipodes.size(); at += space.graph().width()) {
        antipodes.push_back(format_state(model, space.graph().board_of(&found.antipodes[at])));
      }
      if (write) write(found.census, antipodes);
    };
    return detail::explore(space, request, context, deliver).census;
  }

  BlockSpace space;
  detail::SearchRequest request;
};

CensusPlan needs_of(const Model& model, const detail::Plan& plan,
                    const detail::MemoryBudget& memory) {
  const Certainty guess = plan.size > 0 ? Certainty::estimated : Certainty::least;
  return {.puzzle = model.name,
          .method = plan.method,
          .memory_bytes = memory.total_for(plan.memory_bytes),
          .memory_is = plan.size_is_known ? Certainty::known : guess,
          .disk_bytes = plan.disk_bytes,
          .budget_bytes = memory.total(),
          .fits = plan.memory_bytes <= static_cast<double>(memory.left())};
}

}  // namespace

std::vector<std::string> work_files(const std::string& workdir) {
  return workdir.empty() ? std::vector<std::string>{} : detail::WorkFolder::files_in(workdir);
}

Census take_census(const Model& model, const Options& options, const ExploreSettings& settings,
                   const detail::Context& context, const CensusWriter& write) {
  if (model.blocks) return BlockSearch(model, options, settings).run(model, context, write);
  CensusSearch search(model, options, settings, context);
  const mpz_class multiplicity = search.searched.multiplicity();
  in_whole_states({.layers = {1}}, multiplicity);  // refuses before the search if it can
  // Only a run with a work folder can go on from an unfinished table.
  std::optional<detail::TempFile> unfinished_table;
  if (search.table && settings.workdir.empty()) unfinished_table.emplace(search.table->claim());

  const auto deliver = [&](const detail::Exploration& found) {
    const KeyCodec& codec = search.space.codec();
    std::vector<std::string> antipodes;
    for (std::size_t at = 0; at < found.antipodes.size(); at += codec.width()) {
      for (const State& state : search.searched.whole_states(
               codec.unpack(&found.antipodes[at]), settings.antipodes - antipodes.size())) {
        antipodes.push_back(format_state(search.whole, state));
      }
    }
    if (write) write(in_whole_states(found.census, multiplicity), antipodes);
  };
  return in_whole_states(detail::explore(search.space, search.request, context, deliver).census,
                         multiplicity);
}

CensusPlan plan_census(const Model& model, const Options& options, const ExploreSettings& settings,
                       const detail::Context& context) {
  if (model.blocks) {
    const BlockSearch search(model, options, settings);
    return needs_of(model, plan_exploration(search.space, search.request, context), context.memory);
  }
  const CensusSearch search(model, options, settings, context);
  const detail::Plan plan = detail::plan_exploration(search.space, search.request, context);
  CensusPlan needs = needs_of(model, plan, context.memory);
  if (search.table) needs.disk_bytes += search.table->bytes_for(plan);
  if (const auto count = search.space.count(Effort::thorough)) {
    needs.reachable = mpz_class(*count * search.searched.multiplicity()).get_str();
  }
  return needs;
}

}  // namespace strata::puzzles
