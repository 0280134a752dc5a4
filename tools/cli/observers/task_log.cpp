#include "tools/cli/observers/task_log.hpp"

#include <sys/syscall.h>
#include <unistd.h>

namespace strata::cli {

TaskLog::TaskLog(bool keeps_events) : keeps_events_(keeps_events) {}

TaskLog::Track& TaskLog::own_track() {
  bool exists = false;
  Track& track = tracks_.local(exists);
  if (!exists)
    track.thread = static_cast<pid_t>(syscall(SYS_gettid));  // no gettid before glibc 2.30
  return track;
}

void TaskLog::add_task(std::string_view name, Time begin, Time end) {
  constexpr std::size_t kMostMarks = 1 << 16;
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
  total.seconds += std::chrono::duration<double>(own).count();
}

void TaskLog::add_layer(const LayerReport& layer) {
  if (keeps_events_) own_track().layers.push_back({layer, std::chrono::steady_clock::now()});
}

std::map<std::string_view, TaskTotal> TaskLog::totals() const {
  std::map<std::string_view, TaskTotal> totals;
  for (const Track& track : tracks_) {
    for (const auto& [name, total] : track.totals) {
      totals[name].count += total.count;
      totals[name].seconds += total.seconds;
    }
  }
  return totals;
}

TraceView TaskLog::trace() const {
  TraceView view{.process = getpid(), .begin = start_, .end = std::chrono::steady_clock::now()};
  for (const Track& track : tracks_) view.threads.push_back(&track);
  return view;
}

}  // namespace strata::cli
