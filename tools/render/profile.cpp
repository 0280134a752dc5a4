#include "tools/render/profile.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <span>

#include <fmt/format.h>

#include "tools/render/deep_report.hpp"
#include "tools/render/plain_text.hpp"
#include "tools/render/scaling.hpp"
#include "tools/render/speed_up_bound.hpp"
#include "tools/render/stages.hpp"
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
.words { text-align: left; white-space: normal; }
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
  std::vector<std::string> facts{work, machine};
  if (!view.is_pinned && !view.cpus.empty())
    facts.push_back("Not pinned, on " + describe_cpus(view.cpus));
  for (const SweepPoint& point : view.points) {
    if (view.is_pinned)
      facts.push_back(fmt::format("{} pinned to {}", counted(point.threads, "thread"),
                                  describe_cpus(cpus_used(view, point.threads))));
  }
  return facts;
}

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

/// A column for each thread count and one of meanings, and the longest stage first.
std::vector<TableRow> stage_table(std::span<const Scaling> sweep) {
  std::map<std::string_view, double> totals;
  std::vector<TableRow> rows{{"stage"}};
  for (const Scaling& row : sweep) {
    rows[0].push_back(counted(row.point.threads, "thread"));
    for (const auto& [name, total] : row.point.stages) totals[name] += total.seconds;
  }
  rows[0].emplace_back("meaning");
  std::vector<std::pair<std::string_view, double>> stages(totals.begin(), totals.end());
  std::ranges::sort(stages, {}, [](const auto& stage) { return -stage.second; });
  for (const auto& [name, seconds] : stages) {
    TableRow& cells = rows.emplace_back(1, std::string(name));
    for (const Scaling& row : sweep) {
      const auto stage = row.point.stages.find(name);
      cells.push_back(stage == row.point.stages.end() ? "-" : human_seconds(stage->second.seconds));
    }
    cells.emplace_back(meaning_of(name));
  }
  TableRow& idle = rows.emplace_back(1, "idle");
  for (const Scaling& row : sweep)
    idle.push_back(
        human_seconds(row.point.threads * row.point.median_run_seconds - row.busy_seconds()));
  idle.emplace_back("no task to run, or set-up outside any stage");
  return rows;
}

std::vector<TableRow> thread_table(const SweepPoint& point) {
  std::vector<TableRow> rows{{"thread", "busy", "idle", "busy share"}};
  for (const double busy : point.busy_seconds) {
    rows.push_back({fmt::format("{} of {}", rows.size(), point.threads), human_seconds(busy),
                    human_seconds(point.median_run_seconds - busy),
                    as_percent(busy / point.median_run_seconds)});
  }
  return rows;
}

std::vector<TableRow> baseline_table(std::span<const Scaling> sweep) {
  std::vector<TableRow> rows{{"on", "baseline", "now", "change", "noise", "tolerance"}};
  for (const Scaling& row : sweep) {
    if (!row.change) continue;
    rows.push_back({counted(row.point.threads, "thread"),
                    human_seconds(row.change->earlier_seconds), human_seconds(row.median_seconds),
                    fmt::format("{:+.1f}%", 100 * row.change->fraction),
                    row.change->exceeds_noise ? "exceeded" : "within",
                    row.change->is_past_tolerance ? "exceeded" : "within"});
  }
  return rows;
}

/// The headings and then the rows, with some lines under them.
struct Section {
  std::vector<TableRow> table;
  std::vector<std::string> notes;
  /// The last column is not of figures, and is flush left.
  bool ends_in_words = false;

  std::size_t figure_columns() const { return table.front().size() - (ends_in_words ? 1 : 0); }
};

std::vector<Section> profile_sections(const ProfileView& view, std::span<const Scaling> sweep) {
  std::vector<Section> sections{{scaling_table(view, sweep), scaling_notes(view, sweep)}};
  if (const std::string bottleneck = bottleneck_of(sweep); !bottleneck.empty()) {
    sections.push_back(
        {stage_table(sweep), {"Times are summed over the threads of the median run."}, true});
    sections.push_back({thread_table(sweep.back().point), {bottleneck}});
  }
  if (!sweep.empty()) {
    const SweepPoint& point = widest_of(sweep).point;
    const std::vector<std::string> notes = deep_notes(point, view.method == name_of(Method::ida));
    if (point.tables.empty()) {
      std::ranges::copy(notes, std::back_inserter(sections.back().notes));
    } else {
      sections.push_back({pattern_table_rows(point), notes, true});
    }
  }
  if (view.work_span) {
    sections.push_back({bound_table(*view.work_span, sweep), bound_notes(view, sweep)});
  }
  if (view.baseline) {
    sections.push_back(
        {baseline_table(sweep),
         {fmt::format("A slowdown past {} fails.", as_percent(view.baseline->tolerance))}});
  }
  return sections;
}

std::string html_element(std::string_view tag, std::string_view text) {
  return fmt::format("<{0}>{1}</{0}>", tag, markup_escaped(text));
}

std::string html_paragraphs(const std::vector<std::string>& lines) {
  std::string html;
  for (const std::string& line : lines) html += html_element("p", line) + '\n';
  return html;
}

std::string html_table(const Section& section) {
  const std::vector<TableRow>& rows = section.table;
  std::string html = "<div class=\"table\"><table>\n";
  for (const TableRow& row : rows) {
    html += "<tr>";
    for (std::size_t column = 0; column < row.size(); ++column) {
      html += fmt::format("<{0}{1}>{2}</{0}>", &row == rows.data() ? "th" : "td",
                          column < section.figure_columns() ? "" : " class=\"words\"",
                          markup_escaped(row[column]));
    }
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
  std::string text = printable(view.title) + '\n';
  for (const std::string& fact : profile_facts(view)) text += printable(fact) + '\n';
  for (const Section& section : profile_sections(view, sweep)) {
    text += fmt::format("\n{}\n", aligned_table(section.table, section.figure_columns()));
    for (const std::string& note : section.notes) text += note + '\n';
  }
  return text;
}

std::string profile_csv(const ProfileView& view) {
  std::string text = "threads,run,seconds,median_seconds,speed_up,efficiency,busy_share,change\n";
  for (const Scaling& row : scaling_of(view)) {
    const std::string change = row.change ? fmt::format("{:.4f}", row.change->fraction) : "";
    for (std::size_t run = 0; run < row.point.seconds.size(); ++run) {
      text += fmt::format("{},{},{:.9f},{:.9f},{:.4f},{:.4f},{:.4f},{}\n", row.point.threads,
                          run + 1, row.point.seconds[run], row.median_seconds, row.speed_up,
                          row.efficiency(), row.busy_share(), change);
    }
  }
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
  for (const std::string& warning : profile_warnings(view))
    page += html_element("p", "Warning: " + warning + '.');
  for (const Section& section : profile_sections(view, sweep))
    page += html_table(section) + html_paragraphs(section.notes);
  page += html_figure("Scaling",
                      "Each dot is a median. Its whisker runs from the slowest run to the fastest.",
                      scaling_chart(sweep));
  if (!sweep.empty()) {
    const SweepPoint& point = widest_of(sweep).point;
    const std::string run = "From the median run on " + counted(point.threads, "thread");
    page += html_figure("Pattern tables", run + ", in the order that they were made.",
                        table_time_chart(point));
    page += html_figure("IDA* limits", run + ", summed over the cases.", limit_chart(point));
  }
  page += html_figure(
      "Time by layer",
      "The puzzle's own layers round the goal, from the median run at each thread count.",
      layer_time_chart(sweep));
  page += html_figure("Memory bandwidth", about_bandwidth(sweep), bandwidth_chart(sweep));
  return page + "</body>\n</html>\n";
}

}  // namespace strata::cli
