#include <algorithm>
#include <array>
#include <vector>

#include <fmt/format.h>

#include "tools/render/chart.hpp"
#include "tools/render/plain_text.hpp"
#include "tools/render/scaling.hpp"
#include "tools/render/units.hpp"

namespace strata::cli {
namespace {

constexpr std::string_view kReferenceColour = "#9aa5b1";

/// Okabe and Ito's colours, which colour-blind readers can tell apart, with a darker yellow.
constexpr std::array<std::string_view, 8> kSeriesColours = {
    "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#8a7f00", "#000000"};

std::string speed_up_tick(double speed_up) { return fmt::format("{:g}×", speed_up); }

/// A wide sweep goes on logarithmic axes, where its small counts do not crowd into a corner.
ChartAxes scaling_axes(std::span<const Scaling> sweep) {
  const double fewest = sweep.front().point.threads;
  const double most = sweep.back().point.threads;
  double lowest = 1;
  double highest = sweep.back().ideal_speed_up;
  std::vector<Tick> ticks;
  for (const Scaling& row : sweep) {
    lowest = std::min(lowest, sweep.front().median_seconds / row.slowest_seconds);
    highest = std::max(highest, sweep.front().median_seconds / row.fastest_seconds);
    ticks.push_back({static_cast<double>(row.point.threads), std::to_string(row.point.threads)});
  }
  const std::string title =
      "Speed-up relative to " + counted(sweep.front().point.threads, "thread");
  if (most > 8 * fewest) {
    return {"threads", Axis{fewest / 1.2, most * 1.2, true, ticks},
            title + ", on logarithmic scales", logarithmic_axis(lowest, highest, 2, speed_up_tick)};
  }
  return {"threads", Axis{fewest - 0.25, most + 0.25, false, ticks}, title,
          linear_axis(highest, 0.5, speed_up_tick)};
}

}  // namespace

std::string scaling_chart(std::span<const Scaling> sweep) {
  if (sweep.empty()) return {};
  Svg svg(kReportFrame.width, kReportFrame.height, "Speed-up by thread count");
  Chart chart(svg, kReportFrame, scaling_axes(sweep));

  std::vector<Point> ideal;
  std::vector<Point> measured;
  for (const Scaling& row : sweep) {
    ideal.push_back({static_cast<double>(row.point.threads), row.ideal_speed_up});
    measured.push_back({static_cast<double>(row.point.threads), row.speed_up});
  }
  chart.curve(ideal, kReferenceColour, true);
  chart.curve(measured, kMainColour);
  for (const Scaling& row : sweep) {
    const std::string_view colour = row.oversubscribed ? kAccentColour : kMainColour;
    const auto place_run = [&](double seconds) {
      return chart.place(
          {static_cast<double>(row.point.threads), sweep.front().median_seconds / seconds});
    };
    svg.line(place_run(row.slowest_seconds), place_run(row.fastest_seconds),
             {.stroke = colour, .stroke_width = 1.5});
    svg.circle(place_run(row.median_seconds), 4, {.fill = colour});
  }
  chart.legend("measured", kMainColour);
  chart.legend("ideal", kReferenceColour);
  if (sweep.back().oversubscribed) chart.legend("oversubscribed", kAccentColour);
  return svg.document();
}

std::string layer_time_chart(std::span<const Scaling> sweep) {
  std::size_t layers = 0;
  double longest = 0;
  for (const Scaling& row : sweep) {
    layers = std::max(layers, row.point.layers.size());
    for (const LayerTiming& layer : row.point.layers) longest = std::max(longest, layer.seconds);
  }
  if (layers == 0) return {};

  Svg svg(kReportFrame.width, kReportFrame.height, "Time by layer");
  Chart chart(svg, kReportFrame,
              {"depth", depth_axis(layers), "Time in each layer", time_axis(longest)});
  std::size_t series = 0;
  for (const Scaling& row : sweep) {
    if (row.point.layers.empty()) continue;
    std::vector<Point> times;
    times.reserve(row.point.layers.size());
    double depth = 0;
    for (const LayerTiming& layer : row.point.layers) times.push_back({depth++, layer.seconds});
    const std::string_view colour = kSeriesColours[series++ % kSeriesColours.size()];
    chart.curve(times, colour);
    chart.legend(counted(row.point.threads, "thread"), colour);
  }
  return svg.document();
}

std::string bandwidth_chart(std::span<const Scaling> sweep) {
  constexpr double kGibibyte = 1024.0 * 1024 * 1024;
  Axis threads{.low = -0.5, .high = static_cast<double>(sweep.size()) - 0.5};
  double most_achieved = 0;
  double highest_peak = 0;
  for (const Scaling& row : sweep) {
    threads.ticks.push_back(
        {static_cast<double>(threads.ticks.size()), std::to_string(row.point.threads)});
    most_achieved = std::max(most_achieved, row.bytes_per_second.value_or(0));
    highest_peak = std::max(highest_peak, row.point.peak_bytes_per_second);
  }
  if (most_achieved == 0 && highest_peak == 0) return {};

  Svg svg(kReportFrame.width, kReportFrame.height, "Memory bandwidth by thread count");
  const Axis rate = linear_axis(std::max(most_achieved, highest_peak) / kGibibyte, 1e-3,
                                [](double value) { return fmt::format("{:g}", value); });
  Chart chart(svg, kReportFrame, {"threads", threads, "Memory bandwidth, GiB/s", rate});
  // Few pairs keep the width that many would have, so that a pair's bars stay together.
  const double width = std::min(0.4, 0.08 * static_cast<double>(sweep.size()));
  const double offset = most_achieved > 0 && highest_peak > 0 ? width / 2 : 0;
  const auto draw_bar = [&](double x, double bytes_per_second, std::string_view colour) {
    const double value = bytes_per_second / kGibibyte;
    if (value <= 0) return;
    chart.bar({x, value}, 0.95 * width, colour, fmt::format("{:.{}f}", value, value < 10 ? 2 : 1));
  };
  double x = 0;
  for (const Scaling& row : sweep) {
    draw_bar(x - offset, row.bytes_per_second.value_or(0), kMainColour);
    draw_bar(x + offset, row.point.peak_bytes_per_second, kReferenceColour);
    ++x;
  }
  if (most_achieved > 0) chart.legend("achieved (estimate)", kMainColour);
  if (highest_peak > 0) chart.legend("measured peak (copy)", kReferenceColour);
  return svg.document();
}

}  // namespace strata::cli
