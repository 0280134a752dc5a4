#include "tools/render/deep_report.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "tools/render/chart.hpp"
#include "tools/render/scaling.hpp"
#include "tools/render/units.hpp"

namespace strata::cli {
namespace {

std::string note_on_tables(const SweepPoint& point, bool may_cache) {
  constexpr double kShareWorthCaching = 0.1;
  double building = 0;
  double loading = 0;
  for (const TableReport& table : point.tables)
    (table.cached ? loading : building) += table.seconds;
  // Small tables may be built side by side.
  const double share = std::min(1.0, building / point.median_run_seconds);
  std::string note = fmt::format("On {}, building tables took {} of the run",
                                 counted(point.threads, "thread"), as_percent(share));
  if (loading > 0) note += ", and loading them " + as_percent(loading / point.median_run_seconds);
  if (may_cache && loading == 0 && share >= kShareWorthCaching)
    note += ": --cache DIR would save later runs most of that";
  return note + '.';
}

std::string note_on_limits(const LimitTotals& limits) {
  LimitTotal all;
  for (const auto& [limit, total] : limits) all += total;
  const auto longest =
      std::ranges::max_element(limits, {}, [](const auto& each) { return each.second.seconds; });
  return fmt::format("IDA* expanded {}, at {} in each search, and spent longest on limit {}.",
                     counted(all.nodes, "node"),
                     human_rate(static_cast<double>(all.nodes) / all.seconds, "nodes"),
                     longest->first);
}

/// A place one unit wide for each whole number.
Axis numbered_axis(std::size_t first, std::size_t last) {
  Axis axis = depth_axis(last - first + 1);
  for (Tick& tick : axis.ticks)
    tick.label = with_commas(first + static_cast<std::size_t>(tick.value));
  return axis;
}

}  // namespace

std::vector<TableRow> pattern_table_rows(const SweepPoint& point) {
  std::vector<TableRow> rows{{"table", "entries", "size", "time", "source", "pieces"}};
  for (const TableReport& table : point.tables) {
    rows.push_back({std::to_string(rows.size()), with_commas(table.entries),
                    describe_bytes(static_cast<double>(table.bytes)), human_seconds(table.seconds),
                    table.cached ? "cache" : "built", printable(table.pieces)});
  }
  return rows;
}

std::vector<std::string> deep_notes(const SweepPoint& point, bool may_cache) {
  std::vector<std::string> notes;
  if (!point.tables.empty()) notes.push_back(note_on_tables(point, may_cache));
  if (!point.limits.empty()) notes.push_back(note_on_limits(point.limits));
  return notes;
}

std::string table_time_chart(const SweepPoint& point) {
  constexpr std::size_t kMostLabelledBars = 14;
  const std::vector<TableReport>& tables = point.tables;
  if (tables.empty()) return {};
  Svg svg(kReportFrame.width, kReportFrame.height, "Time by table");
  const double longest = std::ranges::max(tables, {}, &TableReport::seconds).seconds;
  Chart chart(svg, kReportFrame,
              {"table", numbered_axis(1, tables.size()), "Time to build or load each table",
               time_axis(longest)});
  double x = 0;
  for (const TableReport& table : tables) {
    const bool has_label = tables.size() <= kMostLabelledBars;
    chart.bar({x++, table.seconds}, 0.8, table.cached ? kAccentColour : kMainColour,
              has_label ? describe_bytes(static_cast<double>(table.bytes)) : "");
  }
  if (!std::ranges::all_of(tables, &TableReport::cached)) chart.legend("built", kMainColour);
  if (std::ranges::any_of(tables, &TableReport::cached))
    chart.legend("from the cache", kAccentColour);
  return svg.document();
}

std::string limit_chart(const SweepPoint& point) {
  if (point.limits.empty()) return {};
  const std::uint32_t first = point.limits.begin()->first;
  const std::uint32_t last = point.limits.rbegin()->first;
  std::vector<double> nodes(last - first + 1);
  for (const auto& [limit, total] : point.limits)
    nodes[limit - first] = static_cast<double>(total.nodes);
  Svg svg(kReportFrame.width, kReportFrame.height, "Nodes by IDA* limit");
  const Axis count =
      logarithmic_axis(1, std::max(1.0, std::ranges::max(nodes)), 10, [](double power) {
        return power < 1e6 ? with_commas(static_cast<std::uint64_t>(std::round(power)))
                           : fmt::format("1e{:.0f}", std::log10(power));
      });
  Chart(svg, kReportFrame,
        {"limit", numbered_axis(first, last), "Nodes expanded, on a logarithmic scale", count})
      .histogram(nodes, kMainColour);
  return svg.document();
}

}  // namespace strata::cli
