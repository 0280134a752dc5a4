// The result of `strata profile`, as text, as CSV and as a web page.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/work_span.hpp"
#include "tools/render/stats.hpp"

namespace strata::cli {

struct LayerTiming {
  std::uint64_t states = 0;
  double seconds = 0;
  /// What the method read and wrote, cache hits included.
  std::uint64_t bytes_touched = 0;
};

/// The runs at one thread count.
struct SweepPoint {
  unsigned threads = 1;
  /// One for each run, in the order that they ran.
  std::vector<double> seconds;
  /// Of the median run, from depth 0: the puzzle's own, and no table's. May be empty for a batch.
  std::vector<LayerTiming> layers;
  /// The machine's measured copy bandwidth at this thread count, or 0 if it is unknown.
  double peak_bytes_per_second = 0;
  /// The rest is of the median run too.
  std::map<std::string_view, TaskTotal> stages;
  std::vector<double> busy_seconds;
  double median_run_seconds = 0;
  std::vector<TableReport> tables;
  LimitTotals limits;
};

struct Cpu {
  unsigned id = 0;
  int socket = 0;
  int core = 0;
  /// 0 for the first hardware thread of its core.
  unsigned sibling = 0;
};

/// An earlier profile, to compare with.
struct Baseline {
  std::string title;
  /// Only their threads and seconds.
  std::vector<SweepPoint> points;
  /// The slowdown that is still accepted, as a fraction.
  double tolerance = 0;
};

struct ProfileView {
  std::string title;
  std::string method;
  MachineView machine;
  /// The work in one run.
  std::uint64_t items = 0;
  /// `state` or `case`.
  std::string item_name;
  /// In any order.
  std::vector<SweepPoint> points;
  /// Where the threads could run. If they were pinned, in the order that they were given out.
  std::vector<Cpu> cpus;
  bool is_pinned = false;
  /// How much of those CPUs' time went to other programs.
  double others_share = 0;
  std::optional<Baseline> baseline;
  /// From a run of its own.
  std::optional<detail::WorkSpan> work_span;
  /// The CPU time of the process before its first run.
  double start_up_seconds = 0;
};

/// For each thread count: median, spread, throughput, speed-up, efficiency and serial fraction.
/// Then where the time went, and how it compares with the baseline.
std::string profile_text(const ProfileView& view);

/// A row for each run.
std::string profile_csv(const ProfileView& view);

/// The text and its charts, in one page that needs no script and no other file.
std::string profile_html(const ProfileView& view);

}  // namespace strata::cli
