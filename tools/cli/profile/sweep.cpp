#include "tools/cli/profile/sweep.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tools/cli/observers/run_log.hpp"

namespace strata::cli {
namespace {

/// A batch may search more than once.
std::vector<LayerTiming> summed_by_depth(const std::vector<LayerReport>& reports) {
  std::vector<LayerTiming> layers;
  for (const LayerReport& layer : reports) {
    if (layers.size() <= layer.depth) layers.resize(layer.depth + 1);
    layers[layer.depth].states += layer.states;
    layers[layer.depth].seconds += layer.seconds;
    layers[layer.depth].bytes_touched += layer.bytes_touched;
  }
  return layers;
}

struct TimedRun {
  RunOutcome outcome;
  double seconds = 0;
  std::vector<LayerTiming> layers;
};

TimedRun time_run(const Workload& work, unsigned threads, const detail::Context& context) {
  RunLog log(context.observer, false);
  TimedRun run;
  detail::with_threads(threads, [&] {
    const detail::Stopwatch watch;
    run.outcome = work({context.memory, &log, context.stop});
    run.seconds = watch.seconds();
  });
  run.layers = summed_by_depth(log.layers());
  return run;
}

SweepPoint point_of(unsigned threads, std::vector<TimedRun> runs) {
  std::ranges::sort(runs, {}, &TimedRun::seconds);
  SweepPoint point{.threads = threads, .layers = runs[runs.size() / 2].layers};
  for (const TimedRun& run : runs) point.seconds.push_back(run.seconds);
  return point;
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
                    std::optional<unsigned> runs, const detail::Context& context) {
  // Untimed: it starts the threads and fills the page cache.
  const unsigned most = std::ranges::max(thread_counts);
  Sweep sweep{.outcome = time_run(work, most, context).outcome};

  std::vector<std::vector<TimedRun>> timed(thread_counts.size());
  const detail::Stopwatch watch;
  for (unsigned round = 0; wants_another_round(round, runs, watch.seconds()); ++round) {
    for (std::size_t i = 0; i < thread_counts.size(); ++i) {
      const RunOutcome got =
          timed[i].emplace_back(time_run(work, thread_counts[i], context)).outcome;
      if (got.items == sweep.outcome.items && got.digest == sweep.outcome.digest) continue;
      throw RunsDisagree(fmt::format("run {} with --threads {} disagrees with the first, with {}",
                                     round + 1, thread_counts[i], most));
    }
  }
  for (std::size_t i = 0; i < thread_counts.size(); ++i) {
    sweep.points.push_back(point_of(thread_counts[i], std::move(timed[i])));
  }
  return sweep;
}

}  // namespace strata::cli
