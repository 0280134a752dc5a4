// The line of progress: how far a run has got and, where that can be predicted, how long is left.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "strata/options.hpp"

namespace strata::cli {

/// The layer of the puzzle that is being found.
struct LayerProgress {
  std::uint32_t depth = 0;
  double fraction = 0;
  double seconds = 0;
  /// Of the earlier layers.
  std::uint64_t states = 0;
};

struct CaseProgress {
  std::uint64_t done = 0;
  /// Empty if the input's length is unknown.
  std::optional<double> total;
  bool is_total_exact = false;
  /// From the last table, which changes the rate, to the last case that was done.
  std::uint64_t recent = 0;
  double recent_seconds = 0;
  double seconds_since_last = 0;
};

/// The longest of the limits that IDA* is searching to.
struct LimitProgress {
  std::uint32_t limit = 0;
  double seconds = 0;
  /// These two are predicted from earlier limits, or 0.
  double expected_nodes = 0;
  double nodes_per_second = 0;
};

/// Of a table, a limit and a layer, the first that is set is what the run is doing.
struct ProgressView {
  double seconds = 0;
  std::optional<CaseProgress> cases;
  std::optional<TableReport> table;
  /// The size of the tables that are being prepared, before the first is begun.
  std::uint64_t table_bytes = 0;
  std::optional<LimitProgress> limit;
  std::optional<LayerProgress> layer;
};

/// It leaves out what matters least, to be shorter than `columns`.
std::string progress_line(const ProgressView& view, std::size_t columns);

}  // namespace strata::cli
