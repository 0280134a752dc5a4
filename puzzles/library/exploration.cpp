#include "puzzles/library/exploration.hpp"

#include "engine/core/file_replacement.hpp"
#include "engine/explore/explore.hpp"
#include "engine/methods/tiled/disk/work_folder.hpp"
#include "engine/tables/table_writer.hpp"
#include "puzzles/encoding/model_space.hpp"
#include "puzzles/encoding/pieces/piece_space.hpp"
#include "puzzles/model/fingerprint.hpp"
#include "puzzles/model/input_error.hpp"
#include "puzzles/model/state_text.hpp"

namespace strata::puzzles {
namespace {

State census_root(const Model& model, const std::optional<std::string>& from) {
  if (!from) return model.goal;
  State state;
  if (const auto cause = StateParser(model).parse(*from, state)) {
    throw InputError("--from: " + *cause);
  }
  if (is_banned(model, state)) {
    throw InputError("--from: the puzzle rules this state out as illegal");
  }
  return state;
}

/// The model and the settings, in the engine's terms.
struct CensusSearch {
  CensusSearch(const Model& model, const Options& options, const ExploreSettings& settings,
               const detail::Context& context)
      : space(model, census_root(model, settings.from), outward_of(model), &context.memory),
        request{.method = options.method,
                .max_depth = options.max_depth,
                .antipodes = settings.antipodes,
                .work_folder = settings.workdir,
                .checkpoint_seconds = settings.checkpoint_seconds,
                .fingerprint = fingerprint(model, space.root_state()),
                .cluster = settings.cluster} {
    if (!settings.workdir.empty() && space.pieces() != nullptr) {
      const auto saved = detail::WorkFolder::read_manifest(settings.workdir);
      if (saved && !PieceSpace::has_layout(saved->layout.name)) space.keep_stickers();
    }
    if (settings.save == "-") throw InputError("--save: a table must be a regular file");
    if (settings.save.empty()) return;
    request.recorder = &table.emplace(settings.save, model.name, space, request, context);
  }

  ModelSpace space;
  detail::SearchRequest request;
  std::optional<detail::TableWriter> table;
};

}  // namespace

std::vector<std::string> work_files(const std::string& workdir) {
  return workdir.empty() ? std::vector<std::string>{} : detail::WorkFolder::files_in(workdir);
}

Census take_census(const Model& model, const Options& options, const ExploreSettings& settings,
                   const detail::Context& context, const CensusWriter& write) {
  CensusSearch search(model, options, settings, context);
  // Only a run with a work folder can go on from an unfinished table.
  std::optional<detail::TempFile> unfinished_table;
  if (search.table && settings.workdir.empty()) unfinished_table.emplace(search.table->claim());

  const auto deliver = [&](const detail::Exploration& found) {
    const KeyCodec& codec = search.space.codec();
    std::vector<std::string> antipodes;
    for (std::size_t at = 0; at < found.antipodes.size(); at += codec.width()) {
      antipodes.push_back(format_state(model, codec.unpack(&found.antipodes[at])));
    }
    if (write) write(found.census, antipodes);
  };
  return detail::explore(search.space, search.request, context, deliver).census;
}

CensusPlan plan_census(const Model& model, const Options& options, const ExploreSettings& settings,
                       const detail::Context& context) {
  const CensusSearch search(model, options, settings, context);
  const detail::Plan plan = detail::plan_exploration(search.space, search.request, context);
  CensusPlan needs{
      .puzzle = model.name,
      .method = plan.method,
      .memory_bytes = detail::MemoryBudget::total_for(plan.memory_bytes),
      .disk_bytes = plan.disk_bytes + (search.table ? search.table->bytes_for(plan) : 0),
      .budget_bytes = context.memory.total(),
      .fits = plan.memory_bytes <= static_cast<double>(context.memory.left())};
  if (!plan.size_is_known)
    needs.memory_is = plan.size > 0 ? Certainty::estimated : Certainty::least;
  if (const auto count = search.space.count(Effort::thorough)) needs.reachable = count->get_str();
  return needs;
}

}  // namespace strata::puzzles
