#include "tools/observers/task_log.hpp"

#include <iterator>
#include <string>

#include <fmt/core.h>
#include <unistd.h>

namespace strata::cli {
namespace {

/// Whole nanoseconds as microseconds, so that events which touch never seem to overlap.
std::string microseconds(Observer::Time::duration duration) {
  const auto nanoseconds = std::chrono::nanoseconds(duration).count();
  return fmt::format("{}.{:03}", nanoseconds / 1000, nanoseconds % 1000);
}

}  // namespace

TaskLog::TaskLog(bool keeps_events) : keeps_events_(keeps_events) {}

TaskLog::Track& TaskLog::own_track() {
  bool exists = false;
  Track& track = tracks_.local(exists);
  if (!exists) track.thread = gettid();
  return track;
}

void TaskLog::add_task(std::string_view name, Time begin, Time end) {
  constexpr std::size_t kMostMarks = 1 << 16;
  Track& track = own_track();
  if (keeps_events_) track.events.push_back({name, begin, end});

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

void TaskLog::write_trace(const std::function<void(std::string_view)>& write) const {
  constexpr std::size_t kPieceBytes = 1 << 16;
  const long process = getpid();
  // The first event spans the run, so the time that no task covers can be seen.
  std::string text = fmt::format(
      R"({{"displayTimeUnit":"ms","traceEvents":[)"
      "\n"
      R"({{"name":"strata","cat":"run","ph":"X","pid":{0},"tid":{0},"ts":0,"dur":{1}}})",
      process, microseconds(std::chrono::steady_clock::now() - start_));
  const auto add = [&](const Track& track, std::string_view name, std::string_view rest) {
    fmt::format_to(std::back_inserter(text), ",\n{{\"name\":\"{}\",\"pid\":{},\"tid\":{},{}}}",
                   name, process, track.thread, rest);
    if (text.size() < kPieceBytes) return;
    write(text);
    text.clear();
  };
  for (const Track& track : tracks_) {
    add(track, "thread_name",
        fmt::format(R"("ph":"M","ts":0,"args":{{"name":"{}"}})",
                    track.thread == process ? "main" : "worker"));
    for (const auto& [layer, end] : track.layers) {
      add(track, fmt::format("layer {}", layer.depth),
          fmt::format(R"("cat":"layer","ph":"i","s":"p","ts":{},"args":{{"states":{}}})",
                      microseconds(end - start_), layer.states));
    }
    for (const Event& event : track.events) {
      add(track, event.name,
          fmt::format(R"("cat":"task","ph":"X","ts":{},"dur":{})",
                      microseconds(event.begin - start_), microseconds(event.end - event.begin)));
    }
  }
  write(text + "\n]}\n");
}

}  // namespace strata::cli
