// A run's layers, tables and limits, and what each thread did and when. Tasks go into each thread's
// own track, so no thread waits for another.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <map>
#include <mutex>
#include <shared_mutex>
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
  void on_table(const TableReport& table) override;
  void on_limit(const LimitReport& limit) override;

  /// Records no more, so that it can be read while a search goes on.
  void close();

  // Call these once the threads have stopped recording, or it is closed.
  const std::vector<LayerReport>& layers() const { return layers_; }
  /// The latest news of each.
  std::vector<TableReport> tables() const;
  LimitTotals limits() const;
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
    LimitTotals limits;
    /// The latest finished tasks that no other has yet turned out to enclose.
    std::deque<Mark> marks;
    Time::duration busy{};
    /// TBB may seat a worker in any of an arena's slots, and not always in the same one.
    std::map<int, double> seconds_by_slot;
  };

  Track& own_track();
  /// Holds no lock once the log is closed.
  std::shared_lock<std::shared_mutex> lock_if_open();

  bool keeps_events_;
  /// Shared by all who record.
  std::shared_mutex closing_mutex_;
  std::atomic<bool> is_closed_ = false;
  /// Guards the layers and the tables.
  std::mutex layers_mutex_;
  std::vector<LayerReport> layers_;
  std::map<std::uint64_t, TableReport> tables_;
  Time start_ = std::chrono::steady_clock::now();
  tbb::enumerable_thread_specific<Track> tracks_;
};

}  // namespace strata::cli
