// What each thread did, and when. Threads record into their own tracks and share no lock.
#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <map>
#include <string_view>
#include <vector>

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
  /// Chrome's trace event format, in pieces.
  void write_trace(const std::function<void(std::string_view)>& write) const;

 private:
  struct Event {
    std::string_view name;
    Time begin;
    Time end;
  };
  struct LayerEvent {
    LayerReport layer;
    Time end;
  };
  /// How long the thread had been in tasks when one began.
  struct Mark {
    Time begin;
    Time::duration busy;
  };
  struct Track {
    long thread = 0;
    std::deque<Event> events;
    std::vector<LayerEvent> layers;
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
