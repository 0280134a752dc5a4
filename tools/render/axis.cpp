#include "tools/render/axis.hpp"

#include <algorithm>
#include <cmath>

#include "tools/render/units.hpp"

namespace strata::cli {
namespace {

/// Keeps a value that is on a tick, give or take rounding, from claiming the next one.
constexpr double kTickTolerance = 1e-9;

/// The least of 1, 2 or 5 times a power of ten that is at least `least`.
double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double multiple : {1, 2, 5}) {
    if (multiple * power >= least * (1 - kTickTolerance)) return multiple * power;
  }
  return 10 * power;
}

}  // namespace

double Axis::fraction(double value) const {
  const double inside = std::isnan(value) ? low : std::clamp(value, low, high);
  return logarithmic ? std::log(inside / low) / std::log(high / low)
                     : (inside - low) / (high - low);
}

Axis linear_axis(double largest, double finest_step, const TickLabeller& label) {
  constexpr double kMostSteps = 6;
  const double reach = std::isfinite(largest) ? std::max(largest, finest_step) : finest_step;
  const double step = round_step(std::max(reach / kMostSteps, finest_step));
  const auto steps = static_cast<int>(std::ceil(reach / step - kTickTolerance));
  Axis axis{.high = steps * step, .ticks = {{0, "0"}}};
  for (int tick = 1; tick <= steps; ++tick) axis.ticks.push_back({tick * step, label(tick * step)});
  return axis;
}

Axis logarithmic_axis(double smallest, double largest, double base, const TickLabeller& label) {
  const auto exponent = [&](double value) { return std::log(value) / std::log(base); };
  const auto first = static_cast<int>(std::floor(exponent(smallest) + kTickTolerance));
  const int last =
      std::max(first + 1, static_cast<int>(std::ceil(exponent(largest) - kTickTolerance)));
  Axis axis{.low = std::pow(base, first - 0.4), .high = std::pow(base, last), .logarithmic = true};
  for (int power = first; power <= last; ++power) {
    axis.ticks.push_back({std::pow(base, power), label(std::pow(base, power))});
  }
  return axis;
}

Axis depth_axis(std::size_t layers) {
  constexpr double kMostTicks = 16;
  const double places = std::max(1.0, static_cast<double>(layers));
  const auto step = static_cast<std::size_t>(round_step(std::max(1.0, places / kMostTicks)));
  Axis axis{.low = -0.5, .high = places - 0.5};
  for (std::size_t depth = 0; depth < layers; depth += step) {
    axis.ticks.push_back({static_cast<double>(depth), with_commas(depth)});
  }
  return axis;
}

}  // namespace strata::cli
