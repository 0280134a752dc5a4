#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string_view>
#include <thread>

#include "engine/core/context.hpp"

namespace strata::cli {

/// Draws on the status line, ten times a second at most, and not at all for a short run.
class ProgressBar final : public Observer {
 public:
  void on_layer(const LayerReport& layer) override;
  void on_progress(double fraction) override;
  void show_batch(std::uint64_t cases, std::optional<double> fraction);
  /// IDA* may have no news for minutes, so from its first report a thread keeps the line drawn.
  void on_deep_search(const DeepReport& report) override;
  void on_task(std::string_view name, Time begin, Time end) override;
  void stop_ticking();

 private:
  void tick(const std::stop_token& stop);
  /// True for only one of the threads that ask.
  bool is_due();
  void draw(std::optional<double> fraction, std::string_view about) const;

  detail::Stopwatch watch_;
  std::atomic<double> next_drawing_ = 0.25;
  std::atomic<std::uint32_t> depth_ = 0;
  std::atomic<std::uint64_t> states_ = 0;
  std::mutex deep_mutex_;
  /// Set while the ticker runs.
  std::optional<DeepReport> deep_;
  std::jthread ticker_;
};

}  // namespace strata::cli
