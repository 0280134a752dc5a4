#include "tools/render/profile.hpp"

#include <algorithm>
#include <numeric>

#include "engine/core/hash.hpp"
#include "puzzles/cases/text_source.hpp"
#include "puzzles/model/input_error.hpp"
#include "tools/cli/profile/bandwidth.hpp"
#include "tools/cli/profile/sweep.hpp"
#include "tools/cli/verbs/session.hpp"
#include "tools/cli/verbs/verbs.hpp"
#include "tools/render/units.hpp"

namespace strata::cli {
namespace {

Workload exploring(const Session& session) {
  return [&session](const detail::Context& context) {
    const Census census = puzzles::take_census(session.model(), session.options(), {}, context);
    return RunOutcome{.items = std::reduce(census.layers.begin(), census.layers.end()),
                      .digest = detail::checksum(std::span(census.layers)),
                      .method = census.method};
  };
}

/// Hashes the answers instead of writing them. Only the first run reports faults in the input.
Workload solving(Session& session, const ProfileFlags& flags,
                 std::optional<batch::BatchResult>& first) {
  if (flags.file == "-" || !puzzles::TextSource::measure(flags.file)) {
    throw puzzles::InputError(flags.file + ": profile needs a regular file, to read it again");
  }
  const batch::BatchRequest request{.files = {flags.file},
                                    .judge = batch::find_judge(flags.judge, session.model()),
                                    .settings = {.options = session.options()}};
  return [&session, &first, request](const detail::Context& context) {
    XXH3_state_t hash{};
    XXH3_64bits_reset(&hash);
    batch::BatchSinks sinks = session.sinks(
        [&](std::string_view text) { XXH3_64bits_update(&hash, text.data(), text.size()); });
    if (first) sinks.messages = nullptr;
    const batch::BatchResult result = solve_batch(session.definition(), request, sinks, context);
    if (!first) first = result;
    return RunOutcome{result.cases, XXH3_64bits_digest(&hash), result.method};
  };
}

std::vector<unsigned> thread_counts_of(const ProfileFlags& flags) {
  std::vector<unsigned> counts = flags.sweep;
  if (counts.empty()) return default_sweep(flags.options.threads.value_or(this_machine().cores));
  std::ranges::sort(counts);
  counts.erase(std::unique(counts.begin(), counts.end()), counts.end());
  return counts;
}

ProfileView view_of(const Sweep& sweep, const std::string& puzzle, const std::string& file) {
  return {.title = file.empty() ? "explore " + puzzle : "solve " + puzzle + ' ' + file,
          .method = std::string(name_of(sweep.outcome.method)),
          .machine = this_machine(),
          .items = sweep.outcome.items,
          .item_name = file.empty() ? "state" : "case",
          .points = sweep.points};
}

}  // namespace

int run_verb(const ProfileFlags& flags) {
  const std::vector<unsigned> thread_counts = thread_counts_of(flags);
  SearchFlags widest = flags;
  widest.options.threads = thread_counts.back();
  Session session(widest, {{{"FILE", flags.file}}, {{"", "-"}, {"--report", flags.report}}});
  std::optional<batch::BatchResult> batch;
  const Workload work = flags.file.empty() ? exploring(session) : solving(session, flags, batch);
  std::optional<OutputFile> report = output_if_named(flags.report);
  session.run([&] {
    const Sweep sweep = measure_sweep(work, thread_counts, flags.runs, session.context());
    ProfileView view = view_of(sweep, session.model().name, flags.file);
    if (report) {
      for (SweepPoint& point : view.points) {
        point.peak_bytes_per_second = copy_bandwidth(point.threads, session.context().memory);
      }
    }
    print(profile_text(view));
    if (report) report->finish_with(profile_html(view));
  });
  return batch ? session.exit_code(*batch) : kExitDone;
}

}  // namespace strata::cli
