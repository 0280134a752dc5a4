#include "tools/render/speed_up_bound.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tools/render/units.hpp"

namespace strata::cli {
namespace {

/// Only a sweep that starts from one thread has speed-ups that compare with the bounds.
std::span<const Scaling> measured_against_one(std::span<const Scaling> sweep) {
  return !sweep.empty() && sweep.front().point.threads == 1 ? sweep.subspan(1) : sweep.first(0);
}

}  // namespace

double speed_up_bound(const detail::WorkSpan& work, unsigned threads) {
  return work.work_seconds / work.least_seconds.at(threads);
}

std::string_view span_stage(const detail::WorkSpan& work) {
  return std::ranges::max_element(work.span_by_stage, {},
                                  [](const auto& part) { return part.second; })
      ->first;
}

std::vector<TableRow> bound_table(const detail::WorkSpan& work, std::span<const Scaling> sweep) {
  sweep = measured_against_one(sweep);
  std::vector<TableRow> rows{{"on", "speed-up bound", "measured"}};
  for (const auto& [threads, seconds] : work.least_seconds) {
    if (threads == 1) continue;
    const auto row =
        std::ranges::find(sweep, threads, [](const Scaling& each) { return each.point.threads; });
    rows.push_back({counted(threads, "thread"),
                    fmt::format("{:.2f}x", speed_up_bound(work, threads)),
                    row == sweep.end() ? "-" : fmt::format("{:.2f}x", row->speed_up)});
  }
  return rows;
}

std::vector<std::string> bound_notes(const ProfileView& view, std::span<const Scaling> sweep) {
  // Smaller excesses are the noise of a quiet machine.
  constexpr double kNotableExcess = 1.05;
  const detail::WorkSpan& work = *view.work_span;
  const std::string_view stage = span_stage(work);
  std::vector<std::string> notes{
      fmt::format("The work is {} of CPU time, and {} of it is serial. The span is {}.",
                  human_seconds(work.work_seconds),
                  as_percent(work.serial_seconds / work.work_seconds),
                  human_seconds(work.span_seconds)),
      fmt::format("The stage that sets the span is `{}`, with {} of it.", stage,
                  as_percent(work.span_by_stage.at(stage) / work.span_seconds)),
      "A bound is not a measurement: it allows nothing for memory bandwidth or contention.",
      fmt::format("Starting the process and loading the puzzle took a further {}.",
                  human_seconds(view.start_up_seconds))};
  for (const Scaling& row : measured_against_one(sweep)) {
    if (row.speed_up <= kNotableExcess * speed_up_bound(work, row.point.threads)) continue;
    notes.push_back(
        fmt::format("On {} the run beat its bound, through caches, another plan or noise.",
                    counted(row.point.threads, "thread")));
  }
  return notes;
}

}  // namespace strata::cli
