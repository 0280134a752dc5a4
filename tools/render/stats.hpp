// What `--stats` and `--trace` report.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "strata/options.hpp"

namespace strata::cli {

struct MachineView {
  std::string cpu;
  std::string vector_target;
  unsigned cores = 1;
};

struct BatchSummary {
  std::uint64_t cases = 0;
  Method method = Method::hashed;
};

struct TaskTotal {
  std::uint64_t count = 0;
  /// Summed over the threads. A task inside another counts only towards the inner one.
  double seconds = 0;
};

/// IDA*'s searches to one limit, over all the cases.
struct LimitTotal {
  std::uint64_t searches = 0;
  std::uint64_t nodes = 0;
  double seconds = 0;

  void operator+=(const LimitTotal& more) {
    searches += more.searches;
    nodes += more.nodes;
    seconds += more.seconds;
  }
};
using LimitTotals = std::map<std::uint32_t, LimitTotal>;

struct StatsView {
  std::string puzzle;
  MachineView machine;
  unsigned threads = 1;
  double seconds = 0;
  std::uint64_t budget_bytes = 0;
  std::uint64_t peak_resident_bytes = 0;
  bool is_interrupted = false;
  std::vector<LayerReport> layers;
  std::vector<TableReport> tables;
  LimitTotals limits;
  std::map<std::string_view, TaskTotal> tasks;
  std::optional<BatchSummary> batch;
};

struct ThreadTrace {
  struct Task {
    std::string_view name;
    Observer::Time begin;
    Observer::Time end;
  };
  struct Layer {
    LayerReport report;
    Observer::Time end;
  };

  long thread = 0;
  std::deque<Task> tasks;
  std::vector<Layer> layers;
};

struct TraceView {
  /// Its main thread has the same number.
  long process = 0;
  Observer::Time begin;
  Observer::Time end;
  std::vector<const ThreadTrace*> threads;
};

}  // namespace strata::cli
