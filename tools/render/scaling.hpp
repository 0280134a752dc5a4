// The figures that a sweep of thread counts yields.
#pragma once

#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/render/profile.hpp"

namespace strata::cli {

/// From the baseline's median at the same thread count.
struct Change {
  double earlier_seconds = 0;
  /// Positive is slower.
  double fraction = 0;
  /// The middle halves of the two sets of runs do not overlap.
  bool exceeds_noise = false;
  bool is_past_tolerance = false;
};

/// One thread count, compared with the smallest in the sweep.
struct Scaling {
  SweepPoint point;
  double median_seconds = 0;
  double fastest_seconds = 0;
  double slowest_seconds = 0;
  /// The middle half of the runs lies between these. With three runs or fewer, all of them do.
  double lower_quartile = 0;
  double upper_quartile = 0;
  /// The speed-up if it kept pace with the threads.
  double ideal_speed_up = 1;
  double speed_up = 1;
  /// Karp and Flatt's: the serial share of the work that would explain the speed-up by Amdahl's
  /// law. The smallest count has none.
  std::optional<double> serial_fraction;
  /// Over all layers. Empty if they counted no bytes.
  std::optional<double> bytes_per_second;
  bool oversubscribed = false;
  std::optional<Change> change;

  double efficiency() const { return speed_up / ideal_speed_up; }
  double busy_seconds() const {
    return std::reduce(point.busy_seconds.begin(), point.busy_seconds.end());
  }
  /// The share of all its threads' time that was in tasks.
  double busy_share() const { return busy_seconds() / (point.threads * point.median_run_seconds); }
};

/// By ascending thread count. Points with no runs are left out.
std::vector<Scaling> scaling_of(const ProfileView& view);

/// The most threads that had a core each, or else the fewest. The sweep must not be empty.
const Scaling& widest_of(std::span<const Scaling> sweep);

// What those figures come to, in words.

/// The CPUs that so many threads were pinned to, or all that they could run on.
std::span<const Cpu> cpus_used(const ProfileView& view, unsigned threads);
/// `socket 0 cores 0-3, with SMT siblings on CPUs 8-9`
std::string describe_cpus(std::span<const Cpu> cpus);

/// One sentence, about the most threads that had a core each. Empty if no stage was timed.
std::string bottleneck_of(std::span<const Scaling> sweep);

/// Reasons not to trust the times.
std::vector<std::string> profile_warnings(const ProfileView& view);

// The charts of a profile report. Each is an SVG document, or empty if there is nothing to draw.

/// Speed-up by thread count, beside the ideal.
std::string scaling_chart(std::span<const Scaling> sweep);

/// Time by depth, one line for each thread count.
std::string layer_time_chart(std::span<const Scaling> sweep);

/// Bytes touched each second by thread count, beside the machine's measured peak.
std::string bandwidth_chart(std::span<const Scaling> sweep);

}  // namespace strata::cli
