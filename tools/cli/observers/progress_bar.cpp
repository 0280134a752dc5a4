#include "tools/cli/observers/progress_bar.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <utility>

#include <unistd.h>

#include "tools/cli/io/terminal.hpp"

namespace strata::cli {

ProgressBar::ProgressBar() : drawer_([this](const std::stop_token& stop) { draw_until(stop); }) {}

void ProgressBar::on_layer(const LayerReport& layer) {
  if (layer.table != 0) return;
  const std::lock_guard lock(mutex_);
  const bool goes_on = latest_.layer && layer.depth >= latest_.layer->depth;
  latest_.layer = {.depth = layer.depth + 1,
                   .states = (goes_on ? latest_.layer->states : 0) + layer.states};
  latest_.limit.reset();
  layer_begin_ = watch_.seconds();
  layer_fraction_ = 0;
  is_searching_ = true;
}

void ProgressBar::on_task(std::string_view name, Time /*begin*/, Time /*end*/) {
  if (name == "solve") is_searching_ = false;
}

void ProgressBar::on_deep_search(const DeepReport& report) {
  const std::lock_guard lock(mutex_);
  // The engine may be counting only some of the cases.
  count_done(std::max(cases().done, cases_before_ + report.cases_done));
  if (report.limit > 0) latest_.limit = {.limit = report.limit};
  latest_.table_bytes = report.table_bytes;
  latest_.table.reset();
  if (report.table_bytes > 0) limits_.clear();
  is_searching_ = true;
}

void ProgressBar::on_table(const TableReport& table) {
  const std::lock_guard lock(mutex_);
  // Of tables that are built side by side, the largest takes the longest.
  if (latest_.table && latest_.table->id != table.id && latest_.table->bytes >= table.bytes) return;
  latest_.layer.reset();
  latest_.table = table;
  if (table.is_done) {
    latest_.table.reset();
    restart_rate();
  }
  is_searching_ = true;
}

void ProgressBar::on_limit(const LimitReport& limit) {
  // Shorter limits end by the million, on every thread, and must take no lock.
  constexpr double kFewestNodesToWatch = 100'000;
  thread_local bool was_watched = false;
  const bool is_long = limit.expected_nodes >= kFewestNodesToWatch;
  if (!std::exchange(was_watched, is_long) && !is_long) return;
  const std::lock_guard lock(mutex_);
  latest_.table_bytes = 0;
  limits_.erase(std::this_thread::get_id());
  if (!is_long) return;
  if (limit.is_done) {
    nodes_per_second_ = static_cast<double>(limit.nodes) / limit.seconds;
  } else {
    limits_[std::this_thread::get_id()] = {limit, watch_.seconds()};
  }
}

void ProgressBar::show_batch(std::uint64_t done, std::optional<double> fraction) {
  const std::lock_guard lock(mutex_);
  if (is_searching_ && latest_.cases && done < cases_before_) return;  // a later list is searched
  count_done(done);
  cases_before_ = done;
  cases().is_total_exact = fraction == 1;
  if (fraction > 0) cases().total = static_cast<double>(done) / *fraction;
  latest_.layer.reset();
  latest_.limit.reset();
  has_new_answers_ = fraction || isatty(STDIN_FILENO) != 1;
}

void ProgressBar::begin_search(std::uint64_t cases_before, std::optional<double> total,
                               bool is_exact) {
  const std::lock_guard lock(mutex_);
  count_done(cases_before);
  cases().total = total;
  cases().is_total_exact = is_exact;
  cases_before_ = cases_before;
  latest_.layer.reset();
  latest_.table.reset();
  latest_.table_bytes = 0;
  limits_.clear();
  latest_.limit.reset();
  is_searching_ = true;
}

CaseProgress& ProgressBar::cases() {
  return latest_.cases ? *latest_.cases : latest_.cases.emplace();
}

void ProgressBar::count_done(std::uint64_t done) {
  const std::uint64_t before = std::exchange(cases().done, done);
  if (before != done) last_case_time_ = watch_.seconds();
  // The first cases have paid for setting up, and `profile` begins each run from none.
  if (before == 0 || done < before) restart_rate();
}

void ProgressBar::restart_rate() {
  rate_cases_ = latest_.cases ? latest_.cases->done : 0;
  rate_begin_ = last_case_time_ = watch_.seconds();
}

ProgressView ProgressBar::view() const {
  ProgressView now = latest_;
  now.seconds = watch_.seconds();
  if (now.cases) {
    now.cases->recent = now.cases->done - std::min(now.cases->done, rate_cases_);
    now.cases->recent_seconds = last_case_time_ - rate_begin_;
    now.cases->seconds_since_last = now.seconds - last_case_time_;
  }
  if (now.layer) {
    now.layer->fraction = layer_fraction_;
    now.layer->seconds = now.seconds - layer_begin_;
    // Between a batch's layers, its cases are searched.
    if (now.cases && now.layer->fraction == 0) now.layer.reset();
  }
  const auto longest = std::ranges::max_element(
      limits_, {}, [](const auto& each) { return each.second.report.expected_nodes; });
  if (longest != limits_.end()) {
    const auto& [report, begin] = longest->second;
    now.limit = {report.limit, now.seconds - begin, report.expected_nodes, nodes_per_second_};
  }
  return now;
}

void ProgressBar::draw_until(const std::stop_token& stop) {
  constexpr std::chrono::milliseconds kFirstWait(250);
  constexpr std::chrono::milliseconds kInterval(100);
  std::condition_variable_any never;
  std::unique_lock lock(mutex_);
  for (auto wait = kFirstWait;
       !never.wait_for(lock, stop, wait, [&] { return stop.stop_requested(); }); wait = kInterval) {
    if (!std::exchange(has_new_answers_, false) && !is_searching_) continue;
    const ProgressView now = view();
    lock.unlock();  // a terminal that is held up must not hold up the search
    draw_status_line(progress_line(now, terminal_columns(STDERR_FILENO)));
    lock.lock();
  }
}

}  // namespace strata::cli
