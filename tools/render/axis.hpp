// The range and the ticks of one side of a chart.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace strata::cli {

struct Tick {
  double value = 0;
  std::string label;
};

struct Axis {
  double low = 0;
  double high = 1;
  bool logarithmic = false;
  /// In ascending order.
  std::vector<Tick> ticks;

  /// Where the value lies, from 0 to 1. A value out of range goes to the nearer end.
  double fraction(double value) const;
};

using TickLabeller = std::function<std::string(double)>;

/// From 0 to a round number that is at least `largest`, in steps of at least `finest_step`.
Axis linear_axis(double largest, double finest_step, const TickLabeller& label);

/// Powers of `base` from the one at or below `smallest` to the one at or above `largest`, with
/// room below the first so that its bar can be seen. Both must be positive.
Axis logarithmic_axis(double smallest, double largest, double base, const TickLabeller& label);

/// A place one unit wide for each depth from 0.
Axis depth_axis(std::size_t layers);

}  // namespace strata::cli
