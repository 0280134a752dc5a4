// A run's layers, and what each thread did and when. Tasks go into each thread's own track, so
// they share no lock.
#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <string_view>
#include <vector>

#include <tbb/enumerable_thread_specific.h>

#include "engine/core/relay.hpp"
#include "strata/options.hpp"
#include "tools/render/stats.hpp"

namespace strata::cli {

class RunLog final : public detail::Relay {
 public:
  /// Passes all news on to `next`, unless that is null. Without `keeps_events` there are only
  /// totals. The trace starts now, on the main thread.
  RunLog(Observer* next, bool keeps_events) : Relay(next), keeps_events_(keeps_events) {}

  void on_layer(const LayerReport& layer) override;
  void on_task(std::string_view name, Time begin, Time end) override;

  // Call these once the threads have stopped recording.
  const std::vector<LayerReport>& layers() const { return layers_; }
  std::map<std::string_view, TaskTotal> totals() const;
  /// The time in tasks of each of the arena's threads, the caller's first.
  std::vector<double> busy_seconds(unsigned threads) const;
  TraceView trace() const;

 private:
  /// How long the thread had been in tasks when one began.
  struct Mark {
    Time begin;
    Time::duration busy;
  };
  struct Track : ThreadTrace {
    std::map<std::string_view, TaskTotal> totals;
    /// The latest finished tasks that no other has yet turned out to enclose.
    std::deque<Mark> marks;
    Time::duration busy{};
    /// TBB may seat a worker in any of an arena's slots, and not always in the same one.
    std::map<int, double> seconds_by_slot;
  };

  Track& own_track();

  bool keeps_events_;
  std::mutex layers_mutex_;
  std::vector<LayerReport> layers_;
  Time start_ = std::chrono::steady_clock::now();
  tbb::enumerable_thread_specific<Track> tracks_;
};

}  // namespace strata::cli
