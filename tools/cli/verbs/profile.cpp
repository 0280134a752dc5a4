#include "tools/render/profile.hpp"

#include <algorithm>
#include <numeric>

#include "engine/core/hash.hpp"
#include "engine/core/machine.hpp"
#include "engine/core/simd.hpp"
#include "engine/explore/explore.hpp"
#include "puzzles/cases/text_source.hpp"
#include "puzzles/encoding/model_space.hpp"
#include "puzzles/model/input_error.hpp"
#include "tools/cli/profile/bandwidth.hpp"
#include "tools/cli/profile/sweep.hpp"
#include "tools/cli/verbs/batch_support.hpp"
#include "tools/cli/verbs/verbs.hpp"

namespace strata::cli {
namespace {

Workload exploring(const puzzles::Model& model, Method method) {
  return [&model, method](const detail::Context& context) {
    const Census census =
        detail::explore(puzzles::ModelSpace(model), {.method = method}, context).census;
    return RunOutcome{.items = std::reduce(census.layers.begin(), census.layers.end()),
                      .digest = detail::checksum(std::span(census.layers)),
                      .method = census.method};
  };
}

/// Hashes the answers instead of writing them. Only the first run reports faults in the input.
Workload solving(Session& session, const ProfileOptions& options,
                 std::optional<batch::BatchResult>& first) {
  if (options.file == "-" || !puzzles::TextSource::measure(options.file)) {
    throw puzzles::InputError(options.file + ": profile needs a regular file, to read it again");
  }
  const batch::BatchRequest request{.files = {options.file},
                                    .judge = batch::find_judge(options.judge, session.model()),
                                    .settings = {.options = options.search.options}};
  return [&session, &first, request](const detail::Context& context) {
    XXH3_state_t hash{};
    XXH3_64bits_reset(&hash);
    batch::BatchSinks sinks = batch_sinks(session, [&](std::string_view text) {
      XXH3_64bits_update(&hash, text.data(), text.size());
    });
    if (first) sinks.messages = nullptr;
    const batch::BatchResult result = solve_batch(session.definition(), request, sinks, context);
    if (!first) first = result;
    return RunOutcome{result.cases, XXH3_64bits_digest(&hash), result.method};
  };
}

std::vector<unsigned> thread_counts_of(const ProfileOptions& options) {
  std::vector<unsigned> counts = options.sweep;
  if (counts.empty())
    return default_sweep(options.search.options.threads.value_or(detail::usable_cores()));
  std::ranges::sort(counts);
  counts.erase(std::unique(counts.begin(), counts.end()), counts.end());
  return counts;
}

ProfileView view_of(const Sweep& sweep, const std::string& puzzle, const std::string& file) {
  return {.title = file.empty() ? "explore " + puzzle : "solve " + puzzle + ' ' + file,
          .method = std::string(detail::name_of(sweep.outcome.method)),
          .cpu = detail::cpu_name(),
          .vector_target = std::string(name_of(detail::simd_target())),
          .cores = detail::usable_cores(),
          .items = sweep.outcome.items,
          .item_name = file.empty() ? "state" : "case",
          .points = sweep.points};
}

}  // namespace

int run_verb(const ProfileOptions& options) {
  const std::vector<unsigned> thread_counts = thread_counts_of(options);
  SearchOptions widest = options.search;
  widest.options.threads = thread_counts.back();
  Session session(widest);
  std::optional<batch::BatchResult> batch;
  const Workload work = options.file.empty()
                            ? exploring(session.model(), options.search.options.method)
                            : solving(session, options, batch);
  std::optional<OutputFile> report = output_if_named(options.report);
  session.run([&] {
    const Sweep sweep = measure_sweep(work, thread_counts, options.runs, session.context());
    ProfileView view = view_of(sweep, session.model().name, options.file);
    if (report) {
      for (SweepPoint& point : view.points) {
        point.peak_bytes_per_second = copy_bandwidth(point.threads, session.context().memory);
      }
    }
    print(profile_text(view));
    if (report) report->finish_with(profile_html(view));
  });
  return batch ? batch_exit_code(*batch, session) : kExitDone;
}

}  // namespace strata::cli
