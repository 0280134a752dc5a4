#include "tools/cli/profile/sweep.hpp"

#include <algorithm>
#include <mutex>

#include <fmt/format.h>

namespace strata::cli {
namespace {

/// Adds up one run's layers by depth, and passes all news on.
class LayerClock final : public Observer {
 public:
  explicit LayerClock(Observer* next) : next_(next) {}

  void on_layer(const LayerReport& layer) override {
    if (next_ != nullptr) next_->on_layer(layer);
    const std::lock_guard lock(mutex_);
    if (layers_.size() <= layer.depth) layers_.resize(layer.depth + 1);
    layers_[layer.depth].states += layer.states;
    layers_[layer.depth].seconds += layer.seconds;
    layers_[layer.depth].bytes_touched += layer.bytes_touched;
  }
  void on_progress(double fraction) override {
    if (next_ != nullptr) next_->on_progress(fraction);
  }
  void on_task(std::string_view name, Time begin, Time end) override {
    if (next_ != nullptr) next_->on_task(name, begin, end);
  }

  const std::vector<LayerTiming>& layers() const { return layers_; }

 private:
  Observer* next_;
  std::mutex mutex_;
  std::vector<LayerTiming> layers_;
};

struct TimedRun {
  RunOutcome outcome;
  double seconds = 0;
  std::vector<LayerTiming> layers;
};

TimedRun time_run(const Workload& work, unsigned threads, const detail::Context& context) {
  LayerClock clock(context.observer);
  TimedRun run;
  detail::with_threads(threads, [&] {
    const detail::Stopwatch watch;
    run.outcome = work({context.memory, &clock, context.stop});
    run.seconds = watch.seconds();
  });
  run.layers = clock.layers();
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
