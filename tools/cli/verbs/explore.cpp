#include <fmt/format.h>

#include "engine/methods/plan.hpp"
#include "puzzles/api/exploration.hpp"
#include "tools/cli/verbs/session.hpp"
#include "tools/cli/verbs/verbs.hpp"
#include "tools/render/census.hpp"
#include "tools/render/json.hpp"
#include "tools/render/units.hpp"

namespace strata::cli {
namespace {

RunFiles explore_files(const ExploreFlags& flags) {
  RunFiles files{.outputs = {{"", "-"}, {"--plot", flags.plot}}};
  if (const std::string& save = flags.settings.save; !save.empty()) {
    files.outputs.insert(files.outputs.end(), {{"--save", save}, {"--save", save + ".partial"}});
  }
  for (std::string& path : puzzles::work_files(flags.settings.workdir))
    files.outputs.push_back({"--workdir", std::move(path)});
  return files;
}

std::string in_format(const std::string& format, const puzzles::CensusPlan& plan) {
  if (format == "json") return plan_json(plan);
  return format == "csv" ? plan_csv(plan) : plan_text(plan);
}

std::string in_format(const std::string& format, const CensusView& view) {
  if (format == "json") return census_json(view);
  return format == "csv" ? census_csv(view) : census_text(view);
}

}  // namespace

int run_verb(const ExploreFlags& flags) {
  Session session(flags, explore_files(flags));
  const puzzles::ExploreSettings& settings = flags.settings;
  if (flags.dry_run) {
    session.run([&] {
      const auto plan =
          plan_census(session.definition(), session.options(), settings, session.context());
      if (settings.cluster == nullptr || settings.cluster->leads())
        print(in_format(flags.format, plan));
    });
    return kExitDone;
  }

  std::optional<OutputFile> plot = output_if_named(flags.plot);
  const auto write = [&](const Census& census, const std::vector<std::string>& antipodes) {
    const CensusView view{session.model().name, std::string(name_of(census.method)), census.layers,
                          census.complete, antipodes};
    print(in_format(flags.format, view));
    if (plot) plot->finish_with(census_svg(view));
    if (settings.antipodes > 0 && !census.complete) {
      session.warn("no antipodes: the search stopped before it found the deepest layer");
    }
  };
  try {
    session.run([&] {
      take_census(session.definition(), session.options(), settings, session.context(), write);
    });
  } catch (const detail::FitsOnDisk& shortage) {
    throw OutOfMemory(fmt::format(
        "{}. With a work folder, --workdir DIR, {} takes {} of disk instead", shortage.what(),
        settings.cluster != nullptr ? "one process" : "it", describe_bytes(shortage.disk_bytes)));
  }
  return kExitDone;
}

}  // namespace strata::cli
