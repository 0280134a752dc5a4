#include "tools/render/profile.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/core/cpus.hpp"
#include "engine/core/hash.hpp"
#include "puzzles/cases/text_source.hpp"
#include "tools/cli/io/folders.hpp"
#include "tools/cli/io/terminal.hpp"
#include "tools/cli/profile/hardware.hpp"
#include "tools/cli/profile/sweep.hpp"
#include "tools/cli/verbs/session.hpp"
#include "tools/cli/verbs/verbs.hpp"
#include "tools/render/json.hpp"
#include "tools/render/plain_text.hpp"
#include "tools/render/scaling.hpp"
#include "tools/render/units.hpp"

namespace strata::cli {
namespace {

Workload exploring(const Session& session, const puzzles::ExploreSettings& settings) {
  return [&](const puzzles::Context& context) {
    const Census census = take_census(session.definition(), session.options(), settings, context);
    return RunOutcome{
        .items = std::reduce(census.layers.begin(), census.layers.end()),
        .digest = XXH3_64bits(census.layers.data(), std::span(census.layers).size_bytes()),
        .method = census.method};
  };
}

/// Hashes the answers instead of writing them. Only the first run reports faults in the input.
Workload solving(Session& session, const batch::BatchRequest& request,
                 std::optional<batch::BatchResult>& first) {
  for (const std::string& file : request.files) {
    if (file == "-" || !puzzles::TextSource::measure(file)) {
      throw std::invalid_argument(file + ": profile needs a regular file, to read it again");
    }
  }
  return [&session, &first, request](const puzzles::Context& context) {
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

std::optional<Baseline> baseline_for(const ProfileFlags& flags,
                                     const std::vector<unsigned>& counts) {
  if (flags.baseline.empty()) return std::nullopt;
  puzzles::TextSource::measure(flags.baseline);  // says why it cannot be read
  Baseline baseline = read_baseline(flags.baseline);
  baseline.tolerance = flags.tolerance;
  if (std::ranges::find_first_of(baseline.points, counts, {}, &SweepPoint::threads) ==
      baseline.points.end()) {
    throw std::invalid_argument(flags.baseline +
                                " has none of this sweep's thread counts: see --sweep");
  }
  return baseline;
}

std::string in_format(const std::string& format, const ProfileView& view) {
  if (format == "json") return profile_json(view);
  return format == "csv" ? profile_csv(view) : profile_text(view);
}

}  // namespace

int run_verb(const ProfileFlags& flags) {
  const std::vector<unsigned> thread_counts = thread_counts_of(flags);
  const std::vector<std::string> inputs = files_in(flags.files);
  RunFiles files{named("FILE", inputs), {{"", "-"}, {"--report", flags.report}}};
  files.inputs.insert(files.inputs.end(),
                      {{"--table", flags.table}, {"--baseline", flags.baseline}});
  SearchFlags widest = static_cast<const SearchFlags&>(flags);
  widest.options.threads = thread_counts.back();
  Session session(widest, files);
  const double start_up_seconds = detail::thread_seconds();

  const std::string& puzzle = session.model().name;
  ProfileView view{.title = inputs.empty()
                                ? "explore " + puzzle
                                : fmt::format("solve {} {}", puzzle, fmt::join(flags.files, " ")),
                   .machine = this_machine(),
                   .item_name = inputs.empty() ? "state" : "case",
                   .cpus = pinning_order(detail::allowed_cpus()),
                   .is_pinned = flags.pin,
                   .baseline = baseline_for(flags, thread_counts),
                   .start_up_seconds = start_up_seconds};
  const std::vector<Cpu> pins = flags.pin ? view.cpus : std::vector<Cpu>{};
  std::optional<batch::BatchResult> batch;
  const Workload work = inputs.empty()
                            ? exploring(session, flags.explore)
                            : solving(session, batch_request(flags, inputs, session), batch);
  std::optional<OutputFile> report = output_if_named(flags.report);
  session.run([&] {
    const Sweep sweep = measure_sweep(work, thread_counts, flags.runs, session.context(), pins);
    view.method = name_of(sweep.outcome.method);
    view.items = sweep.outcome.items;
    view.points = sweep.points;
    view.work_span = sweep.work_span;
    view.others_share = sweep.others_share;
    for (SweepPoint& point : view.points) {
      if (!report) break;
      run_pinned(point.threads, pins,
                 [&] { point.peak_bytes_per_second = copy_bandwidth(session.context().memory); });
    }
    print(in_format(flags.result_format, view));
    if (report) report->finish_with(profile_html(view));
  });
  // In text they are part of the result, and so stay with the figures that they doubt.
  for (const std::string& warning : profile_warnings(view)) {
    flags.result_format == "text" ? print("Warning: " + printable(warning) + ".\n")
                                  : session.warn("strata: " + warning);
  }

  if (const int code = batch ? session.exit_code(*batch) : kExitDone; code != kExitDone)
    return code;
  const auto is_slower = [](const Scaling& row) {
    return row.change && row.change->is_past_tolerance;
  };
  if (std::ranges::none_of(scaling_of(view), is_slower)) return kExitDone;
  print_message("strata: slower than " + printable(flags.baseline) + " by more than " +
                as_percent(flags.tolerance));
  return kExitFoundWrong;
}

}  // namespace strata::cli
