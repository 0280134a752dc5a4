// A pair of axes on an SVG canvas, and marks placed by their values.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/render/svg.hpp"

namespace strata::cli {

struct Tick {
  double value = 0;
  std::string label;
};

/// The range and the ticks of one side of a chart.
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

Axis time_axis(double longest_seconds);

/// The size of each chart in a profile's report.
inline constexpr Box kReportFrame{0, 0, 860, 360};

struct ChartAxes {
  std::string x_title;
  Axis x;
  std::string y_title;
  Axis y;
};

class Chart {
 public:
  /// Draws the axes. `frame` takes in their titles and labels, and the legend.
  Chart(Svg& svg, const Box& frame, ChartAxes axes);

  /// Where a pair of values lies on the canvas.
  Point place(Point values) const;

  /// A bar from the x axis up to `top`, `width` being in units of x. `label` stands on it.
  void bar(Point top, double width, std::string_view colour, std::string_view label = {});

  /// A bar for each x from 0, merged into one shape when they are too thin to tell apart.
  void histogram(std::span<const double> heights, std::string_view colour);

  /// A line through the values. A solid one has a dot on each, if there is room.
  void curve(std::span<const Point> values, std::string_view colour, bool dashed = false);

  /// Adds an entry under the chart, to the right of the last.
  void legend(std::string_view name, std::string_view colour);

 private:
  void draw_x_axis();
  void draw_y_axis();

  Svg& svg_;
  ChartAxes axes_;
  Box frame_;
  Box plot_;
  double legend_left_;
};

}  // namespace strata::cli
