#include "tools/render/census.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "tools/render/chart.hpp"
#include "tools/render/plain_text.hpp"
#include "tools/render/units.hpp"

namespace strata::cli {
namespace {

std::uint64_t census_total(const CensusView& view) {
  return std::reduce(view.layers.begin(), view.layers.end());
}

std::uint64_t largest_layer(const CensusView& view) {
  return view.layers.empty() ? 0 : std::ranges::max(view.layers);
}

/// 0 if the whole is.
double share_of(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

double mean_depth(const CensusView& view) {
  const std::uint64_t total = census_total(view);
  double mean = 0;
  double depth = 0;
  for (const std::uint64_t states : view.layers) mean += depth++ * share_of(states, total);
  return mean;
}

std::string census_heading(const CensusView& view) {
  if (view.method.empty()) return printable(view.puzzle);
  return printable(fmt::format("{} ({} method)", view.puzzle, view.method));
}

/// Two sentences. Only a complete search may speak of the deepest layer, or of a mean.
std::array<std::string, 2> census_summary(const CensusView& view) {
  if (view.layers.empty()) return {"No states were counted.", ""};
  const std::string states = counted(census_total(view), "state");
  const std::string last_depth = with_commas(view.layers.size() - 1);
  if (!view.complete) {
    return {fmt::format("{} within depth {}.", states, last_depth),
            "The search stopped there, so more may lie beyond."};
  }
  return {fmt::format("{}, at a mean depth of {:.2f}.", states, mean_depth(view)),
          fmt::format("The deepest layer is at depth {} and holds {}.", last_depth,
                      counted(view.layers.back(), "state"))};
}

std::string block_bar(double fraction) {
  constexpr double kFullWidth = 40;
  constexpr std::array kEighths = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const auto eighths = static_cast<std::size_t>(std::ceil(fraction * kFullWidth * 8));
  std::string bar;
  for (std::size_t block = 0; block < eighths / 8; ++block) bar += "█";
  return bar + kEighths[eighths % 8];
}

std::string layer_table(const CensusView& view) {
  const std::uint64_t total = census_total(view);
  const std::uint64_t largest = largest_layer(view);
  std::vector<TableRow> rows = {{"depth", "states", "share"}};
  for (std::size_t depth = 0; depth < view.layers.size(); ++depth) {
    const std::uint64_t states = view.layers[depth];
    const double percent = 100 * share_of(states, total);
    rows.push_back({with_commas(depth), with_commas(states),
                    states > 0 && percent < 0.1 ? "<0.1%" : fmt::format("{:.1f}%", percent),
                    block_bar(share_of(states, largest))});
  }
  return aligned_table(rows, 3);
}

/// `500`, `1.5 M`.
std::string count_tick(double count) {
  constexpr std::array kSuffixes = {"", " k", " M", " G", " T", " P", " E"};
  std::size_t suffix = 0;
  for (; count >= 1000 && suffix + 1 < kSuffixes.size(); ++suffix) count /= 1000;
  return fmt::format("{:g}{}", count, kSuffixes[suffix]);
}

}  // namespace

std::string census_text(const CensusView& view) {
  std::string text = fmt::format("{}\n\n{}\n", census_heading(view), layer_table(view));
  for (const std::string& sentence : census_summary(view)) {
    if (!sentence.empty()) text += sentence + '\n';
  }
  if (view.antipodes.empty() || view.layers.empty()) return text;

  text += fmt::format("\nStates at depth {} ({} of {}):\n", with_commas(view.layers.size() - 1),
                      with_commas(view.antipodes.size()), with_commas(view.layers.back()));
  for (const std::string& state : view.antipodes) text += fmt::format("  {}\n", printable(state));
  return text;
}

std::string census_csv(const CensusView& view) {
  std::string text = "depth,states\n";
  for (std::size_t depth = 0; depth < view.layers.size(); ++depth) {
    text += fmt::format("{},{}\n", depth, view.layers[depth]);
  }
  return text;
}

std::string census_svg(const CensusView& view) {
  constexpr double kWidth = 800;
  constexpr double kHeadingHeight = 92;
  constexpr double kChartHeight = 310;
  // These charts have no legend, so each may reach into the line that the last left for one.
  constexpr double kChartPitch = kChartHeight - 16;

  Svg svg(kWidth, kHeadingHeight + 2 * kChartPitch, "States by depth: " + view.puzzle);
  svg.text({24, 28}, shortened(census_heading(view), 60), {.size = 18, .bold = true});
  const auto [first, second] = census_summary(view);
  svg.text({24, 53}, first, {.size = 13, .colour = kMutedColour});
  svg.text({24, 71}, second, {.size = 13, .colour = kMutedColour});

  const std::vector<double> heights(view.layers.begin(), view.layers.end());
  const double largest = std::max(1.0, static_cast<double>(largest_layer(view)));
  const auto draw = [&](double top, const char* title, const Axis& states) {
    Chart chart(svg, {0, top, kWidth, kChartHeight},
                {"depth", depth_axis(heights.size()), title, states});
    chart.histogram(heights, kMainColour);
  };
  // The first shows where the states are; the second shows growth, and the thin last layers.
  draw(kHeadingHeight, "States", linear_axis(largest, 1, count_tick));
  draw(kHeadingHeight + kChartPitch, "States, on a logarithmic scale",
       logarithmic_axis(1, largest, 10, count_tick));
  return svg.document();
}

std::string plan_text(const puzzles::CensusPlan& view) {
  using puzzles::Certainty;
  std::string memory = describe_bytes(view.memory_bytes);
  if (view.memory_is == Certainty::estimated) memory += " (estimated)";
  if (view.memory_is == Certainty::least) memory += " or more";
  if (!view.fits) {
    memory += ", over the budget of " + describe_bytes(static_cast<double>(view.budget_bytes));
  }
  return aligned_table(
      {{"puzzle", printable(view.puzzle)},
       {"reachable", view.reachable ? with_commas(*view.reachable) : "unknown until searched"},
       {"method", std::string(name_of(view.method))},
       {"memory", memory},
       {"disk", view.disk_bytes > 0 ? describe_bytes(view.disk_bytes) : "none"}},
      0);
}

std::string plan_csv(const puzzles::CensusPlan& view) {
  return fmt::format("method,memory_bytes,disk_bytes,reachable\n{},{:.0f},{:.0f},{}\n",
                     name_of(view.method), view.memory_bytes, view.disk_bytes,
                     view.reachable.value_or(""));
}

}  // namespace strata::cli
