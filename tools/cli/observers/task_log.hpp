// What each thread did, and when. Threads record into their own tracks and share no lock.
#pragma once

#include <deque>
#include <map>
#include <string_view>

#include <tbb/enumerable_thread_specific.h>

#include "strata/options.hpp"
#include "tools/render/stats.hpp"

namespace strata::cli {

class TaskLog {
 public:
  using Time = Observer::Time;

  /// Without `keeps_events` there are only totals. Tracing starts now, on the main thread.
  explicit TaskLog(bool keeps_events);

  void add_task(std::string_view name, Time begin, Time end);
  /// The layer has just ended.
  void add_layer(const LayerReport& layer);

  // Call these once the threads have stopped recording.
  std::map<std::string_view, TaskTotal> totals() const;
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
  };

  Track& own_track();

  bool keeps_events_;
  Time start_ = std::chrono::steady_clock::now();
  tbb::enumerable_thread_specific<Track> tracks_;
};

}  // namespace strata::cli
