#include "tools/cli/profile/sweep.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "engine/core/cpus.hpp"
#include "tools/cli/observers/run_log.hpp"
#include "tools/cli/profile/hardware.hpp"
#include "tools/render/speed_up_bound.hpp"
#include "tools/render/stages.hpp"

namespace strata::cli {
namespace {

/// A batch may search more than once. Empty if the layers were only a deep search's first try.
std::vector<LayerTiming> summed_by_depth(const RunLog& log, double run_seconds) {
  constexpr double kLeastShare = 0.01;
  double seconds = 0;
  std::vector<LayerTiming> layers;
  for (const LayerReport& layer : log.layers()) {
    if (layer.table != 0) continue;
    if (layers.size() <= layer.depth) layers.resize(layer.depth + 1);
    seconds += layer.seconds;
    layers[layer.depth].states += layer.states;
    layers[layer.depth].seconds += layer.seconds;
    layers[layer.depth].bytes_touched += layer.bytes_touched;
  }
  if (!log.limits().empty() && seconds < kLeastShare * run_seconds) layers.clear();
  return layers;
}

struct TimedRun {
  RunOutcome outcome;
  double seconds = 0;
  SweepPoint details;
};

TimedRun time_run(const Workload& work, unsigned threads, std::span<const Cpu> pins,
                  const puzzles::Context& context) {
  RunLog log(context.observer, false);
  TimedRun run;
  run_pinned(threads, pins, [&] {
    const puzzles::Stopwatch watch;
    run.outcome = work({context.memory, &log, context.stop});
    run.seconds = watch.seconds();
  });
  run.details = {.threads = threads,
                 .layers = summed_by_depth(log, run.seconds),
                 .stages = by_stage(log.totals()),
                 .busy_seconds = log.busy_seconds(threads),
                 .median_run_seconds = run.seconds,
                 .tables = log.tables(),
                 .limits = log.limits()};
  return run;
}

SweepPoint point_of(std::vector<TimedRun> runs) {
  std::vector<double> seconds(runs.size());
  std::ranges::transform(runs, seconds.begin(), &TimedRun::seconds);
  std::ranges::sort(runs, {}, &TimedRun::seconds);
  SweepPoint point = std::move(runs[runs.size() / 2].details);
  point.seconds = std::move(seconds);
  return point;
}

/// Not one of the timed runs, since it cuts its loops finer and reads a slower clock.
Sweep measure_span(const Workload& work, std::vector<unsigned> thread_counts,
                   const puzzles::Context& context) {
  const unsigned fewest = std::ranges::min(thread_counts);
  thread_counts.insert(thread_counts.end(), kBoundedThreads.begin(), kBoundedThreads.end());
  // Stages have names only while they are observed.
  Observer silent;
  Sweep sweep;
  run_pinned(fewest, {}, [&] {
    sweep.work_span = detail::measure_work_span(
        thread_counts, [&] { sweep.outcome = work({context.memory, &silent, context.stop}); });
  });
  for (const auto& [task, seconds] : std::exchange(sweep.work_span.span_by_stage, {}))
    sweep.work_span.span_by_stage[stage_of(task)] += seconds;
  return sweep;
}

bool wants_another_round(unsigned done, std::optional<unsigned> runs, double seconds_so_far) {
  constexpr unsigned kFewest = 3;
  constexpr unsigned kMost = 15;
  constexpr double kPatienceSeconds = 3;
  if (runs) return done < *runs;
  return done < kFewest || (done < kMost && seconds_so_far < kPatienceSeconds);
}

}  // namespace

std::vector<unsigned> default_sweep(unsigned most) {
  std::vector<unsigned> counts;
  for (unsigned threads = 1; threads < most; threads *= 2) counts.push_back(threads);
  counts.push_back(most);
  return counts;
}

Sweep measure_sweep(const Workload& work, const std::vector<unsigned>& thread_counts,
                    std::optional<unsigned> runs, const puzzles::Context& context,
                    std::span<const Cpu> pins) {
  // First, so that it pays for what a process sets up only once. It also fills the page cache.
  Sweep sweep = measure_span(work, thread_counts, context);
  const auto [fewest, most] = std::ranges::minmax(thread_counts);
  if (most > fewest) time_run(work, most, pins, context);  // starts the other threads

  std::vector<std::vector<TimedRun>> timed(thread_counts.size());
  const std::vector<unsigned> cpus = detail::allowed_cpus();
  const double others_before = seconds_used_by_others(cpus);
  const puzzles::Stopwatch watch;
  for (unsigned round = 0; wants_another_round(round, runs, watch.seconds()); ++round) {
    for (std::size_t i = 0; i < thread_counts.size(); ++i) {
      const RunOutcome got =
          timed[i].emplace_back(time_run(work, thread_counts[i], pins, context)).outcome;
      if (got.items == sweep.outcome.items && got.digest == sweep.outcome.digest) continue;
      throw RunsDisagree(fmt::format("run {} with --threads {} disagrees with the first, with {}",
                                     round + 1, thread_counts[i], fewest));
    }
  }
  // The kernel counts each CPU's time in ticks, so a short sweep can be a few out.
  constexpr double kUncertainSeconds = 0.02;
  const double others =
      (seconds_used_by_others(cpus) - others_before) / static_cast<double>(cpus.size());
  sweep.others_share = std::clamp((others - kUncertainSeconds) / watch.seconds(), 0.0, 1.0);
  for (std::vector<TimedRun>& of_count : timed)
    sweep.points.push_back(point_of(std::move(of_count)));
  return sweep;
}

}  // namespace strata::cli
