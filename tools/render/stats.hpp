// What `--stats` reports.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "strata/options.hpp"

namespace strata::cli {

struct BatchSummary {
  std::uint64_t cases = 0;
  Method method = Method::hashed;
};

struct TaskTotal {
  std::uint64_t count = 0;
  /// Summed over the threads. A task inside another counts only towards the inner one.
  double seconds = 0;
};

struct StatsView {
  std::string puzzle;
  std::string cpu;
  std::string vector_target;
  unsigned cores = 1;
  unsigned threads = 1;
  double seconds = 0;
  std::uint64_t budget_bytes = 0;
  std::uint64_t peak_resident_bytes = 0;
  std::vector<LayerReport> layers;
  std::map<std::string_view, TaskTotal> tasks;
  std::optional<BatchSummary> batch;
};

}  // namespace strata::cli
