#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string_view>
#include <thread>

#include "engine/core/context.hpp"
#include "strata/options.hpp"
#include "tools/render/progress.hpp"

namespace strata::cli {

/// Keeps the latest news. A search may have none for minutes, so a thread of its own draws the
/// status line, ten times a second, and not at all for a short run.
class ProgressBar final : public Observer {
 public:
  ProgressBar();

  void on_layer(const LayerReport& layer) override;
  void on_progress(double fraction) override { layer_fraction_ = fraction; }
  void on_task(std::string_view name, Time begin, Time end) override;
  void on_deep_search(const DeepReport& report) override;
  void on_table(const TableReport& table) override;
  void on_limit(const LimitReport& limit) override;

  /// These two are the sinks of a batch.
  void show_batch(std::uint64_t cases, std::optional<double> fraction);
  void begin_search(std::uint64_t cases_before, std::optional<double> total, bool is_exact);

  void stop_drawing() { drawer_ = {}; }

 private:
  struct RunningLimit {
    LimitReport report;
    double begin = 0;
  };

  void draw_until(const std::stop_token& stop);
  // These need the lock.
  CaseProgress& cases();
  void count_done(std::uint64_t done);
  void restart_rate();
  ProgressView view() const;

  detail::Stopwatch watch_;
  std::atomic<double> layer_fraction_ = 0;
  /// While it is false and no answers flow, the run may be waiting for someone to type a case.
  std::atomic<bool> is_searching_ = false;

  std::mutex mutex_;
  ProgressView latest_;
  bool has_new_answers_ = false;
  double layer_begin_ = 0;
  /// The cases before those that the engine is now counting.
  std::uint64_t cases_before_ = 0;
  /// The cases that were done, and the time, when the rate began to be measured.
  std::uint64_t rate_cases_ = 0;
  double rate_begin_ = 0;
  double last_case_time_ = 0;
  /// Only those that are long enough to watch.
  std::map<std::thread::id, RunningLimit> limits_;
  double nodes_per_second_ = 0;
  std::jthread drawer_;
};

}  // namespace strata::cli
