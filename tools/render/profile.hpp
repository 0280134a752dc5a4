// The result of `strata profile`, as a table and as a web page.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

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
  /// One for each run.
  std::vector<double> seconds;
  /// Of the median run, from depth 0. May be empty for a batch.
  std::vector<LayerTiming> layers;
  /// The machine's measured copy bandwidth at this thread count, or 0 if it is unknown.
  double peak_bytes_per_second = 0;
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
};

/// For each thread count: median, spread, throughput, speed-up, efficiency and serial fraction.
std::string profile_text(const ProfileView& view);

/// That table and its charts, in one page that needs no script and no other file.
std::string profile_html(const ProfileView& view);

}  // namespace strata::cli
