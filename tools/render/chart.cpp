#include "tools/render/chart.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include <fmt/format.h>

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

constexpr double kChartFontSize = 12;
constexpr double kWidestBar = 72;
constexpr double kNarrowestSeparateBar = 5;
constexpr double kRoomForADot = 10;

/// Leaves room for the y title above, tick labels beside and below, and a line of legend.
Box plot_within(const Box& frame) {
  return {frame.left + 84, frame.top + 36, frame.width - 108, frame.height - 104};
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

Axis time_axis(double longest_seconds) {
  const TickLabeller whole_seconds = [](double seconds) { return fmt::format("{:g} s", seconds); };
  // Round numbers of seconds stop looking round once they are written in minutes.
  return linear_axis(longest_seconds, 1e-9, longest_seconds > 1 ? whole_seconds : human_seconds);
}

Chart::Chart(Svg& svg, const Box& frame, ChartAxes axes)
    : svg_(svg),
      axes_(std::move(axes)),
      frame_(frame),
      plot_(plot_within(frame)),
      legend_left_(plot_.left) {
  draw_y_axis();
  draw_x_axis();
}

Point Chart::place(Point values) const {
  return {plot_.left + plot_.width * axes_.x.fraction(values.x),
          plot_.bottom() - plot_.height * axes_.y.fraction(values.y)};
}

void Chart::draw_y_axis() {
  svg_.text({plot_.left, frame_.top + 12}, axes_.y_title, {.size = 13, .bold = true});
  double last_label_y = frame_.bottom();
  for (const Tick& tick : axes_.y.ticks) {
    const double y = place({axes_.x.low, tick.value}).y;
    svg_.line({plot_.left, y}, {plot_.right(), y}, {.stroke = kRuleColour});
    if (last_label_y - y < 1.5 * kChartFontSize) continue;
    svg_.text({plot_.left - 8, y}, tick.label, {kChartFontSize, Anchor::end, kMutedColour});
    last_label_y = y;
  }
}

void Chart::draw_x_axis() {
  const Font font{kChartFontSize, Anchor::middle, kMutedColour};
  const double y = plot_.bottom();
  svg_.line({plot_.left, y}, {plot_.right(), y}, {.stroke = kMutedColour});
  double free_from = frame_.left;
  for (const Tick& tick : axes_.x.ticks) {
    const double x = place({tick.value, axes_.y.low}).x;
    const double half_width = text_width(tick.label, font.size) / 2;
    svg_.line({x, y}, {x, y + 4}, {.stroke = kMutedColour});
    if (x - half_width < free_from) continue;
    svg_.text({x, y + 15}, tick.label, font);
    free_from = x + half_width + 4;
  }
  svg_.text({plot_.centre().x, y + 34}, axes_.x_title, font);
}

void Chart::bar(Point top, double width, std::string_view colour, std::string_view label) {
  const double pixels = std::min(kWidestBar, width * plot_.width / (axes_.x.high - axes_.x.low));
  const Point at = place(top);
  // Something is never drawn as nothing.
  const double height = std::max(plot_.bottom() - at.y, top.y > 0 ? 1.0 : 0.0);
  svg_.rectangle({at.x - pixels / 2, plot_.bottom() - height, pixels, height}, {.fill = colour});
  if (!label.empty()) svg_.text({at.x, at.y - 9}, label, {.size = 11, .anchor = Anchor::middle});
}

void Chart::histogram(std::span<const double> heights, std::string_view colour) {
  const auto count = static_cast<double>(heights.size());
  double x = 0;
  if (count * kNarrowestSeparateBar <= plot_.width) {
    for (const double height : heights) bar({x++, height}, 0.8, colour);
    return;
  }
  std::vector<Point> outline = {place({-0.5, axes_.y.low})};
  for (const double height : heights) {
    outline.push_back(place({x - 0.5, height}));
    outline.push_back(place({x + 0.5, height}));
    ++x;
  }
  outline.push_back(place({count - 0.5, axes_.y.low}));
  svg_.polyline(outline, {.fill = colour, .stroke = colour, .stroke_width = 0.5});
}

void Chart::curve(std::span<const Point> values, std::string_view colour, bool dashed) {
  std::vector<Point> points(values.size());
  std::ranges::transform(values, points.begin(), [&](Point value) { return place(value); });
  svg_.polyline(points, {.stroke = colour, .stroke_width = dashed ? 1.5 : 2, .dashed = dashed});
  if (dashed || static_cast<double>(points.size()) * kRoomForADot > plot_.width) return;
  for (const Point point : points) svg_.circle(point, 3, {.fill = colour});
}

void Chart::legend(std::string_view name, std::string_view colour) {
  const double y = frame_.bottom() - 12;
  svg_.rectangle({legend_left_, y - 5, 10, 10}, {.fill = colour}, 2);
  svg_.text({legend_left_ + 14, y}, name, {.size = 11});
  legend_left_ += text_width(name, 11) + 22;
}

}  // namespace strata::cli
