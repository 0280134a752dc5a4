// A pair of axes on an SVG canvas, and marks placed by their values.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "tools/render/axis.hpp"
#include "tools/render/svg.hpp"

namespace strata::cli {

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
