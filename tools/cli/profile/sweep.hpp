// Times one piece of work, again and again, at several thread counts.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

#include "engine/core/work_span.hpp"
#include "puzzles/api/streaming.hpp"
#include "tools/render/profile.hpp"

namespace strata::cli {

struct RunOutcome {
  /// States or cases.
  std::uint64_t items = 0;
  /// A hash of the results.
  std::uint64_t digest = 0;
  Method method = Method::hashed;
};

/// Does all the work from nothing, on the calling arena's threads.
using Workload = std::function<RunOutcome(const puzzles::Context&)>;

class RunsDisagree : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Sweep {
  RunOutcome outcome;
  std::vector<SweepPoint> points;
  /// As in ProfileView.
  double others_share = 0;
  detail::WorkSpan work_span;
};

/// The powers of two below `most`, and `most`.
std::vector<unsigned> default_sweep(unsigned most);

/// The counts take turns, so that a change in the machine's load falls on all alike. Without
/// `runs`, short work is repeated more often. A first run, on the fewest threads, measures the
/// work and the span. Throws RunsDisagree.
Sweep measure_sweep(const Workload& work, const std::vector<unsigned>& thread_counts,
                    std::optional<unsigned> runs, const puzzles::Context& context,
                    std::span<const Cpu> pins = {});

}  // namespace strata::cli
