// The figures that a sweep of thread counts yields.
#pragma once

#include <optional>
#include <vector>

#include "tools/render/profile.hpp"

namespace strata::cli {

/// One thread count, compared with the smallest in the sweep.
struct Scaling {
  SweepPoint point;
  double median_seconds = 0;
  double fastest_seconds = 0;
  double slowest_seconds = 0;
  /// The speed-up if it kept pace with the threads.
  double ideal_speed_up = 1;
  double speed_up = 1;
  /// Karp and Flatt's: the serial share of the work that would explain the speed-up by Amdahl's
  /// law. The smallest count has none.
  std::optional<double> serial_fraction;
  /// Over all layers. Empty if they counted no bytes.
  std::optional<double> bytes_per_second;
  bool oversubscribed = false;

  double efficiency() const { return speed_up / ideal_speed_up; }
};

/// By ascending thread count. Points with no runs are left out.
std::vector<Scaling> scaling_of(const ProfileView& view);

}  // namespace strata::cli
