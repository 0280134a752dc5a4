#include "tools/cli/observers/run_log.hpp"

#include <sys/syscall.h>
#include <tbb/task_arena.h>
#include <unistd.h>

namespace strata::cli {

RunLog::Track& RunLog::own_track() {
  bool exists = false;
  Track& track = tracks_.local(exists);
  if (!exists)
    track.thread = static_cast<pid_t>(syscall(SYS_gettid));  // no gettid before glibc 2.30
  return track;
}

std::shared_lock<std::shared_mutex> RunLog::lock_if_open() {
  std::shared_lock lock(closing_mutex_);
  if (is_closed_) lock.unlock();
  return lock;
}

void RunLog::close() {
  is_closed_ = true;
  const std::lock_guard wait_for_those_who_record(closing_mutex_);
}

void RunLog::on_task(std::string_view name, Time begin, Time end) {
  constexpr std::size_t kMostMarks = 1 << 16;
  Relay::on_task(name, begin, end);
  const auto open = lock_if_open();
  if (!open) return;
  Track& track = own_track();
  if (keeps_events_) track.tasks.push_back({name, begin, end});

  // Inner tasks end first, so those that began after this one were inside it.
  Time::duration busy_before = track.busy;
  for (; !track.marks.empty() && track.marks.back().begin >= begin; track.marks.pop_back()) {
    busy_before = track.marks.back().busy;
  }
  const Time::duration own = (end - begin) - (track.busy - busy_before);
  track.busy += own;
  track.marks.push_back({begin, busy_before});
  if (track.marks.size() > kMostMarks) track.marks.pop_front();

  TaskTotal& total = track.totals[name];
  ++total.count;
  const double seconds = std::chrono::duration<double>(own).count();
  total.seconds += seconds;
  track.seconds_by_slot[tbb::this_task_arena::current_thread_index()] += seconds;
}

void RunLog::on_layer(const LayerReport& layer) {
  Relay::on_layer(layer);
  const auto open = lock_if_open();
  if (!open) return;
  if (keeps_events_) own_track().layers.push_back({layer, std::chrono::steady_clock::now()});
  const std::lock_guard lock(layers_mutex_);
  layers_.push_back(layer);
}

void RunLog::on_table(const TableReport& table) {
  Relay::on_table(table);
  const auto open = lock_if_open();
  if (!open) return;
  const std::lock_guard lock(layers_mutex_);
  tables_[table.id] = table;
}

void RunLog::on_limit(const LimitReport& limit) {
  Relay::on_limit(limit);
  if (!limit.is_done) return;
  const auto open = lock_if_open();
  if (!open) return;
  own_track().limits[limit.limit] += {1, limit.nodes, limit.seconds};
}

std::vector<TableReport> RunLog::tables() const {
  std::vector<TableReport> tables;
  tables.reserve(tables_.size());
  for (const auto& [id, table] : tables_) tables.push_back(table);
  return tables;
}

LimitTotals RunLog::limits() const {
  LimitTotals limits;
  for (const Track& track : tracks_) {
    for (const auto& [limit, total] : track.limits) limits[limit] += total;
  }
  return limits;
}

std::map<std::string_view, TaskTotal> RunLog::totals() const {
  std::map<std::string_view, TaskTotal> totals;
  for (const Track& track : tracks_) {
    for (const auto& [name, total] : track.totals) {
      totals[name].count += total.count;
      totals[name].seconds += total.seconds;
    }
  }
  return totals;
}

std::vector<double> RunLog::busy_seconds(unsigned threads) const {
  std::vector<double> busy(threads);
  for (const Track& track : tracks_) {
    for (const auto& [slot, seconds] : track.seconds_by_slot) {
      if (slot >= 0 && slot < std::ssize(busy)) busy[slot] += seconds;
    }
  }
  return busy;
}

TraceView RunLog::trace() const {
  TraceView view{.process = getpid(), .begin = start_, .end = std::chrono::steady_clock::now()};
  for (const Track& track : tracks_) view.threads.push_back(&track);
  return view;
}

}  // namespace strata::cli
