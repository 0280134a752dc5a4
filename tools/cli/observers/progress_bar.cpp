#include "tools/cli/observers/progress_bar.hpp"

#include <algorithm>
#include <condition_variable>
#include <utility>

#include <fmt/format.h>
#include <unistd.h>

#include "tools/cli/io/terminal.hpp"
#include "tools/render/plain_text.hpp"
#include "tools/render/units.hpp"

namespace strata::cli {

void ProgressBar::on_layer(const LayerReport& layer) {
  if (layer.depth < depth_) states_ = 0;  // another search has begun
  depth_ = layer.depth + 1;
  states_ += layer.states;
  on_progress(0);
}

void ProgressBar::on_progress(double fraction) {
  if (!is_due()) return;
  draw(fraction, fmt::format("of depth {}, {} so far", depth_.load(), counted(states_, "state")));
}

void ProgressBar::show_batch(std::uint64_t cases, std::optional<double> fraction) {
  if (!is_due()) return;
  if (!fraction && isatty(STDIN_FILENO) == 1) return;  // someone is typing the cases
  draw(fraction, counted(cases, "case") + " done");
}

void ProgressBar::on_deep_search(const DeepReport& report) {
  const std::lock_guard lock(deep_mutex_);
  if (!std::exchange(deep_, report))
    ticker_ = std::jthread([this](const std::stop_token& stop) { tick(stop); });
}

/// After a list of cases, someone may be typing the next.
void ProgressBar::on_task(std::string_view name, Time /*begin*/, Time /*end*/) {
  if (name == "solve") stop_ticking();
}

void ProgressBar::stop_ticking() {
  std::unique_lock lock(deep_mutex_);
  const std::jthread ending = std::move(ticker_);
  deep_.reset();
  lock.unlock();
}

void ProgressBar::tick(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds kTick(250);
  std::condition_variable_any never;
  std::unique_lock lock(deep_mutex_);
  while (!never.wait_for(lock, stop, kTick, [&] { return stop.stop_requested(); }) && deep_) {
    const std::string doing =
        deep_->table_bytes > 0
            ? "building " + describe_bytes(static_cast<double>(deep_->table_bytes)) + " of tables"
            : fmt::format("searching to depth {}", deep_->limit);
    next_drawing_ = watch_.seconds() +
                    2 * std::chrono::duration<double>(kTick).count();  // keeps the layers' bar away
    draw(std::nullopt, fmt::format("{}, {} done", doing, counted(deep_->cases_done, "case")));
  }
}

bool ProgressBar::is_due() {
  constexpr double kInterval = 0.1;
  const double now = watch_.seconds();
  double due = next_drawing_.load(std::memory_order_relaxed);
  return now >= due && next_drawing_.compare_exchange_strong(due, now + kInterval);
}

void ProgressBar::draw(std::optional<double> fraction, std::string_view about) const {
  constexpr std::size_t kWidth = 16;
  std::string bar;
  if (fraction) {
    const double done = std::clamp(*fraction, 0.0, 1.0);
    bar =
        fmt::format("[{:<{}}] {:3.0f}% ", std::string(static_cast<std::size_t>(done * kWidth), '#'),
                    kWidth, 100 * done);
  }
  draw_status_line(fmt::format("{}{}, {}", bar, about, human_seconds(watch_.seconds())));
}

}  // namespace strata::cli
