#include "tools/render/progress.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tools/render/plain_text.hpp"
#include "tools/render/units.hpp"

namespace strata::cli {
namespace {

/// Fewer cases or seconds than these say too little about the rest.
constexpr std::uint64_t kFewestCasesToPredict = 3;
constexpr double kLeastSecondsToPredict = 0.5;
constexpr double kLeastFractionToPredict = 0.02;

/// The parts of the line, from the most important.
using LineParts = std::vector<std::string>;

std::string bar_of(double fraction) {
  constexpr std::size_t kWidth = 10;
  const double done = std::clamp(fraction, 0.0, 1.0);
  return fmt::format("[{:<{}}] {:3.0f}%", std::string(static_cast<std::size_t>(done * kWidth), '#'),
                     kWidth, std::floor(100 * done));
}

std::string time_left(double seconds) {
  constexpr double kMinute = 60;
  constexpr double kHour = 60 * kMinute;
  constexpr double kDay = 24 * kHour;
  if (seconds < 2 * kMinute) return fmt::format("~{:.0f} s left", std::ceil(seconds));
  if (seconds < 2 * kHour) return fmt::format("~{:.0f} min left", seconds / kMinute);
  if (seconds < 2 * kDay) return fmt::format("~{:.0f} h left", seconds / kHour);
  return fmt::format("~{:.0f} days left", seconds / kDay);
}

std::string count_of(const CaseProgress& cases) {
  if (!cases.total) return counted(cases.done, "case") + " done";
  double total = std::max(*cases.total, static_cast<double>(cases.done));
  if (!cases.is_total_exact) {
    // Two digits, so that the guess does not flicker.
    const double unit = std::pow(10, std::floor(std::log10(std::max(total, 10.0))) - 1);
    total = std::ceil(total / unit) * unit;
  }
  return fmt::format("{} of {}{}", with_commas(cases.done), cases.is_total_exact ? "" : "~",
                     counted(static_cast<std::uint64_t>(std::round(total)), "case"));
}

/// Empty too once the cases have stalled for longer than they had been coming.
std::optional<double> rate_of(const CaseProgress& cases) {
  if (cases.recent < kFewestCasesToPredict ||
      cases.recent_seconds < std::max(kLeastSecondsToPredict, cases.seconds_since_last))
    return std::nullopt;
  return static_cast<double>(cases.recent) / cases.recent_seconds;
}

/// Empty too once one case has taken longer than all were predicted to.
std::optional<double> seconds_left(const CaseProgress& cases) {
  const std::optional<double> rate = rate_of(cases);
  if (!rate || !cases.total) return std::nullopt;
  const double left = std::max(0.0, *cases.total - static_cast<double>(cases.done)) / *rate;
  return cases.seconds_since_last < left + 1 ? std::optional(left) : std::nullopt;
}

/// Empty too once the limit has taken longer than was predicted.
std::optional<double> seconds_left(const LimitProgress& limit) {
  if (limit.nodes_per_second <= 0) return std::nullopt;
  const double left = limit.expected_nodes / limit.nodes_per_second - limit.seconds;
  return left > 0 ? std::optional(left) : std::nullopt;
}

LineParts parts_of(const TableReport& table) {
  const std::string name =
      fmt::format("table {} ({})", table.id, describe_bytes(static_cast<double>(table.bytes)));
  return {table.cached ? "loading " + name : bar_of(table.fraction) + " of " + name};
}

LineParts parts_of(const LayerProgress& layer, double run_seconds) {
  LineParts parts{fmt::format("{} of depth {}", bar_of(layer.fraction), layer.depth)};
  if (layer.seconds >= kLeastSecondsToPredict && layer.fraction >= kLeastFractionToPredict)
    parts.push_back(time_left(layer.seconds * (1 / layer.fraction - 1)) + " in it");
  parts.push_back(counted(layer.states, "state") + " so far");
  if (run_seconds > layer.seconds)
    parts.push_back(
        human_rate(static_cast<double>(layer.states) / (run_seconds - layer.seconds), "states"));
  return parts;
}

LineParts parts_of(const LimitProgress& limit) {
  const std::optional<double> left = seconds_left(limit);
  if (!left) return {fmt::format("searching to depth {}", limit.limit)};
  return {
      fmt::format("{} of depth {}", bar_of(limit.seconds / (limit.seconds + *left)), limit.limit),
      time_left(*left) + " in it", human_rate(limit.nodes_per_second, "nodes")};
}

LineParts parts_of(const CaseProgress& cases) {
  const double total = cases.total.value_or(0);
  LineParts parts{(total > 0 ? bar_of(static_cast<double>(cases.done) / total) + ", " : "") +
                  count_of(cases)};
  if (const auto left = seconds_left(cases)) parts.push_back(time_left(*left));
  if (const auto rate = rate_of(cases)) parts.push_back(human_rate(*rate, "cases"));
  return parts;
}

/// What the run is doing, unless the cases' own progress says more.
LineParts activity_of(const ProgressView& view) {
  if (view.table) return parts_of(*view.table);
  if (view.table_bytes > 0)
    return {"preparing " + describe_bytes(static_cast<double>(view.table_bytes)) + " of tables"};
  if (view.limit) {
    const std::optional<double> for_cases = view.cases ? seconds_left(*view.cases) : std::nullopt;
    const bool outlasts_cases = !for_cases || seconds_left(*view.limit) > *for_cases + 1;
    return outlasts_cases ? parts_of(*view.limit) : LineParts{};
  }
  return view.layer ? parts_of(*view.layer, view.seconds) : LineParts{};
}

}  // namespace

std::string progress_line(const ProgressView& view, std::size_t columns) {
  LineParts parts = activity_of(view);
  if (parts.empty()) {
    parts = view.cases ? parts_of(*view.cases) : LineParts{"searching"};
  } else if (view.cases && view.cases->total != 1) {
    parts.insert(parts.begin() + 1, count_of(*view.cases));
  }
  parts.push_back(human_seconds(view.seconds));
  const auto line = [&] { return fmt::to_string(fmt::join(parts, ", ")); };
  while (parts.size() > 1 && line().size() >= columns) parts.pop_back();
  return line();
}

}  // namespace strata::cli
