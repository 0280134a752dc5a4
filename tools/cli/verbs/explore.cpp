#include "engine/explore/explore.hpp"

#include "engine/tables/table_writer.hpp"
#include "puzzles/encoding/model_space.hpp"
#include "puzzles/model/fingerprint.hpp"
#include "puzzles/model/input_error.hpp"
#include "puzzles/model/state_text.hpp"
#include "tools/cli/io/output_file.hpp"
#include "tools/cli/verbs/session.hpp"
#include "tools/cli/verbs/verbs.hpp"
#include "tools/render/census.hpp"
#include "tools/render/json.hpp"
#include "tools/render/plan.hpp"

namespace strata::cli {
namespace {

using puzzles::ModelSpace;

puzzles::State root_of(const puzzles::Model& model, const std::optional<std::string>& from) {
  if (!from) return model.goal;
  puzzles::State state;
  if (const auto cause = puzzles::StateParser(model).parse(*from, state)) {
    throw puzzles::InputError("--from: " + *cause);
  }
  if (is_banned(model, state)) {
    throw puzzles::InputError("--from: the puzzle rules this state out as illegal");
  }
  return state;
}

PlanView view_of(const ModelSpace& space, const detail::Plan& plan,
                 const detail::MemoryBudget& memory) {
  PlanView view{.puzzle = space.model().name,
                .method = std::string(detail::name_of(plan.method)),
                .memory_bytes = detail::MemoryBudget::total_for(plan.memory_bytes),
                .disk_bytes = plan.disk_bytes,
                .budget_bytes = memory.total(),
                .fits = plan.memory_bytes <= static_cast<double>(memory.left())};
  if (!plan.size_is_known) view.memory_is = plan.size > 0 ? Certainty::estimated : Certainty::least;
  if (const auto* proof = space.reachability(puzzles::Effort::thorough)) {
    if (const auto count = proof->count()) view.reachable = count->get_str();
  }
  return view;
}

CensusView view_of(const ModelSpace& space, const detail::Exploration& found) {
  CensusView view{.puzzle = space.model().name,
                  .method = std::string(detail::name_of(found.census.method)),
                  .layers = found.census.layers,
                  .complete = found.census.complete};
  for (std::size_t at = 0; at < found.antipodes.size(); at += space.codec().width()) {
    view.antipodes.push_back(
        format_state(space.model(), space.codec().unpack(&found.antipodes[at])));
  }
  return view;
}

std::string in_format(const std::string& format, const PlanView& view) {
  if (format == "json") return plan_json(view);
  return format == "csv" ? plan_csv(view) : plan_text(view);
}

std::string in_format(const std::string& format, const CensusView& view) {
  if (format == "json") return census_json(view);
  return format == "csv" ? census_csv(view) : census_text(view);
}

}  // namespace

int run_verb(const ExploreOptions& options) {
  Session session(options.search);
  const puzzles::Model& model = session.model();
  const ModelSpace space(model, root_of(model, options.from), puzzles::outward_of(model));
  const detail::Context context{session.context().memory, session.context().observer,
                                options.search.options.stop};
  detail::SearchRequest request{.method = options.search.options.method,
                                .max_depth = options.search.options.max_depth,
                                .antipodes = options.antipodes,
                                .work_folder = options.workdir,
                                .checkpoint_seconds = options.checkpoint_seconds,
                                .fingerprint = fingerprint(model, space.root_state()),
                                .cluster = options.cluster};
  std::optional<detail::TableWriter> table;
  if (options.save == "-") throw puzzles::InputError("--save: a table must be a regular file");
  if (!options.save.empty()) {
    request.recorder = &table.emplace(options.save, model.name, space, request, context);
  }
  const bool prints = request.ranks().leads();
  if (options.dry_run) {
    session.run([&] {
      detail::Plan plan = detail::plan_exploration(space, request, context);
      if (table) plan.disk_bytes += table->bytes_for(plan);
      if (prints) print(in_format(options.format, view_of(space, plan, context.memory)));
    });
    return kExitDone;
  }

  // Only a run with a work folder can go on from an unfinished table.
  std::optional<detail::TempFile> unfinished_table;
  if (table && options.workdir.empty()) unfinished_table.emplace(table->claim());
  std::optional<OutputFile> plot = output_if_named(options.plot);
  const auto write_results = [&](const detail::Exploration& found) {
    const CensusView view = view_of(space, found);
    print(in_format(options.format, view));
    if (plot) plot->finish_with(census_svg(view));
    if (options.antipodes > 0 && !view.complete) {
      session.warn("no antipodes: the search stopped before it found the deepest layer");
    }
  };
  session.run([&] { detail::explore(space, request, context, write_results); });
  return kExitDone;
}

}  // namespace strata::cli
