#include "tools/cli/observers/task_log.hpp"

#include <iterator>
#include <string>

#include <fmt/format.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace strata::cli {
namespace {

/// Microseconds with all three decimals, so that events which touch never seem to overlap.
void append_time(fmt::memory_buffer& text, Observer::Time::duration duration) {
  const auto nanoseconds = std::chrono::nanoseconds(duration).count();
  const fmt::format_int whole(nanoseconds / 1000);
  const fmt::format_int fraction(1000 + nanoseconds % 1000);
  text.append(std::string_view(whole.data(), whole.size()));
  text.push_back('.');
  text.append(std::string_view(fraction.data() + 1, 3));
}

/// A trace has thousands of these for a run of milliseconds, so they are pasted, not formatted.
void append_span(fmt::memory_buffer& text, std::string_view opening, std::string_view name,
                 Observer::Time::duration begin, Observer::Time::duration length) {
  using namespace std::string_view_literals;
  text.append(opening);
  text.append(name);
  text.append(R"(","ts":)"sv);
  append_time(text, begin);
  text.append(R"(,"dur":)"sv);
  append_time(text, length);
  text.push_back('}');
}

std::string span_opening(std::string_view category, long thread) {
  return fmt::format(R"({{"ph":"X","cat":"{}","pid":{},"tid":{},"name":")", category, getpid(),
                     thread);
}

}  // namespace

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
  fmt::memory_buffer text;
  // The first event spans the run, so the time that no task covers can be seen.
  append_span(text, "{\"traceEvents\":[\n" + span_opening("run", process), "strata", {},
              std::chrono::steady_clock::now() - start_);
  for (const Track& track : tracks_) {
    const std::string ids = fmt::format(R"("pid":{},"tid":{})", process, track.thread);
    fmt::format_to(std::back_inserter(text),
                   ",\n"
                   R"({{"ph":"M",{},"name":"thread_name","ts":0,"args":{{"name":"{}"}}}})",
                   ids, track.thread == process ? "main" : "worker");
    for (const auto& [layer, end] : track.layers) {
      fmt::format_to(std::back_inserter(text),
                     ",\n"
                     R"({{"ph":"i",{},"name":"layer {}","s":"p","args":{{"states":{}}},"ts":)",
                     ids, layer.depth, layer.states);
      append_time(text, end - start_);
      text.push_back('}');
    }
    const std::string opening = ",\n" + span_opening("task", track.thread);
    for (const Event& event : track.events) {
      append_span(text, opening, event.name, event.begin - start_, event.end - event.begin);
      if (text.size() < kPieceBytes) continue;
      write({text.data(), text.size()});
      text.clear();
    }
  }
  write(fmt::to_string(text) + "\n]}\n");
}

}  // namespace strata::cli
