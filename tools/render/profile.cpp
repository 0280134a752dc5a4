#include "tools/render/profile.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "tools/render/plain_text.hpp"
#include "tools/render/profile_charts.hpp"
#include "tools/render/scaling.hpp"
#include "tools/render/units.hpp"

namespace strata::cli {
namespace {

constexpr std::string_view kReportStyle = R"(
body { max-width: 860px; margin: 2rem auto; padding: 0 1rem; background: #fff; color: #1f2933;
       font: 15px/1.5 Helvetica, Arial, sans-serif; overflow-wrap: anywhere; }
h1 { font-size: 1.6rem; margin-bottom: 0.5rem; }
h2 { font-size: 1.2rem; margin: 2rem 0 0.3rem; }
p { margin: 0.2rem 0; color: #52606d; }
svg { max-width: 100%; height: auto; margin-top: 0.8rem; }
.table { overflow-x: auto; margin: 1.2rem 0 0.8rem; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 0.35rem 0.6rem; text-align: right; white-space: nowrap;
         border-bottom: 1px solid #e4e7eb; }
th { border-bottom-color: #616e7c; }
)";

/// What was run, and on what.
std::vector<std::string> profile_facts(const ProfileView& view) {
  std::string work = counted(view.items, view.item_name) + " a run";
  if (!view.method.empty()) work += fmt::format(", {} method", view.method);
  std::string machine = counted(view.machine.cores, "core");
  if (!view.machine.cpu.empty()) machine = fmt::format("{}, {}", view.machine.cpu, machine);
  if (!view.machine.vector_target.empty())
    machine += ", vector target " + view.machine.vector_target;
  return {work, machine};
}

std::string as_percent(double fraction) { return fmt::format("{:.1f}%", 100 * fraction); }

/// The headings, then a row for each thread count.
std::vector<TableRow> scaling_table(const ProfileView& view, std::span<const Scaling> sweep) {
  std::vector<TableRow> rows = {
      {"threads", "runs", "median", "spread", "throughput", "speed-up", "efficiency", "serial"}};
  for (const Scaling& row : sweep) {
    const std::size_t runs = row.point.seconds.size();
    const double spread = (row.slowest_seconds - row.fastest_seconds) / row.median_seconds;
    rows.push_back(
        {fmt::format("{}{}", row.oversubscribed ? "*" : "", row.point.threads), with_commas(runs),
         human_seconds(row.median_seconds), runs > 1 ? as_percent(spread) : "-",
         human_rate(static_cast<double>(view.items) / row.median_seconds, view.item_name + 's'),
         fmt::format("{:.2f}x", row.speed_up), as_percent(row.efficiency()),
         row.serial_fraction ? as_percent(*row.serial_fraction) : "-"});
  }
  return rows;
}

std::vector<std::string> scaling_notes(const ProfileView& view, std::span<const Scaling> sweep) {
  if (sweep.empty()) return {"No runs were measured."};
  std::vector<std::string> notes = {
      "Spread is the slowest run less the fastest, as a share of the median.",
      "Serial is the Karp-Flatt serial fraction; it includes all parallel overhead."};
  if (std::ranges::any_of(sweep, [](const Scaling& row) { return row.efficiency() > 1; })) {
    notes.emplace_back(
        "It is negative where the speed-up beat the ideal, through caches or noise.");
  }
  if (sweep.front().point.threads != 1) {
    notes.push_back(
        fmt::format("Speed-up, efficiency and serial are relative to {} threads, not 1.",
                    sweep.front().point.threads));
  }
  if (sweep.back().oversubscribed) {
    notes.push_back(fmt::format("* oversubscribed: more threads than the machine's {}.",
                                counted(view.machine.cores, "core")));
  }
  if (const Scaling& most = sweep.back();
      most.bytes_per_second > 0 && most.point.peak_bytes_per_second > 0) {
    notes.push_back(fmt::format("On {} the layers touched {}/s, and a plain copy {}/s.",
                                counted(most.point.threads, "thread"),
                                describe_bytes(*most.bytes_per_second),
                                describe_bytes(most.point.peak_bytes_per_second)));
  }
  return notes;
}

std::string html_element(std::string_view tag, std::string_view text) {
  return fmt::format("<{0}>{1}</{0}>", tag, markup_escaped(text));
}

std::string html_paragraphs(const std::vector<std::string>& lines) {
  std::string html;
  for (const std::string& line : lines) html += html_element("p", line) + '\n';
  return html;
}

std::string html_table(const std::vector<TableRow>& rows) {
  std::string html = "<div class=\"table\"><table>\n";
  for (const TableRow& row : rows) {
    html += "<tr>";
    for (const std::string& cell : row)
      html += html_element(&row == rows.data() ? "th" : "td", cell);
    html += "</tr>\n";
  }
  return html + "</table></div>\n";
}

/// Nothing at all if there is no chart.
std::string html_figure(std::string_view heading, std::string_view about, std::string_view chart) {
  if (chart.empty()) return {};
  return fmt::format("{}\n{}\n{}", html_element("h2", heading), html_element("p", about), chart);
}

std::string_view about_bandwidth(std::span<const Scaling> sweep) {
  if (std::ranges::none_of(sweep, [](const Scaling& row) { return row.bytes_per_second > 0; })) {
    return "This run did not count the bytes it touched, so only the machine's peak is shown: the "
           "speed of a plain copy on as many threads.";
  }
  return "Achieved bandwidth is the bytes that the layers touched, over their time. It is an "
         "estimate that includes cache hits, so it can pass the peak, which is the speed of a "
         "plain copy on as many threads.";
}

}  // namespace

std::string profile_text(const ProfileView& view) {
  const std::vector<Scaling> sweep = scaling_of(view);
  const std::vector<TableRow> table = scaling_table(view, sweep);
  std::string text = printable(view.title) + '\n';
  for (const std::string& fact : profile_facts(view)) text += printable(fact) + '\n';
  text += fmt::format("\n{}\n", aligned_table(table, table.front().size()));
  for (const std::string& note : scaling_notes(view, sweep)) text += note + '\n';
  return text;
}

std::string profile_html(const ProfileView& view) {
  const std::vector<Scaling> sweep = scaling_of(view);
  std::string page = fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n"
      "{}\n<style>{}</style>\n</head>\n<body>\n{}\n",
      html_element("title", "strata profile: " + view.title), kReportStyle,
      html_element("h1", view.title));
  page += html_paragraphs(profile_facts(view));
  page += html_table(scaling_table(view, sweep));
  page += html_paragraphs(scaling_notes(view, sweep));
  page += html_figure("Scaling",
                      "Each dot is a median. Its whisker runs from the slowest run to the fastest.",
                      scaling_chart(sweep));
  page += html_figure("Time by layer", "From the median run at each thread count.",
                      layer_time_chart(sweep));
  page += html_figure("Memory bandwidth", about_bandwidth(sweep), bandwidth_chart(sweep));
  return page + "</body>\n</html>\n";
}

}  // namespace strata::cli
