#include "tools/render/json.hpp"

#include <chrono>
#include <cmath>
#include <fstream>
#include <numeric>
#include <stdexcept>
#include <utility>

#include <nlohmann/json.hpp>

#include "tools/render/scaling.hpp"
#include "tools/render/speed_up_bound.hpp"
#include "tools/render/stages.hpp"
#include "tools/render/units.hpp"

namespace strata::cli {
namespace {

using Json = nlohmann::ordered_json;

std::string json_document(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + '\n';
}

/// An integer, unless it is too large for one.
Json whole_number(double value) {
  return value < 0x1p63 ? Json(static_cast<std::uint64_t>(std::ceil(value))) : Json(value);
}

Json layer_json(const LayerReport& layer) {
  return {{"depth", layer.depth},
          {"states", layer.states},
          {"seconds", layer.seconds},
          {"method", name_of(layer.method)},
          {"memory_bytes", layer.memory_bytes},
          {"bytes_touched", layer.bytes_touched},
          {"bytes_read", layer.bytes_read},
          {"bytes_written", layer.bytes_written},
          {"bytes_sent", layer.bytes_sent},
          {"table", layer.table != 0 ? Json(layer.table) : Json()}};
}

Json tables_json(const std::vector<TableReport>& tables) {
  Json json = Json::array();
  for (const TableReport& table : tables) {
    json.push_back({{"id", table.id},
                    {"pieces", table.pieces},
                    {"entries", table.entries},
                    {"bytes", table.bytes},
                    {"seconds", table.seconds},
                    {"cached", table.cached},
                    {"complete", table.is_done}});
  }
  return json;
}

Json limits_json(const LimitTotals& limits) {
  Json json = Json::array();
  for (const auto& [limit, total] : limits) {
    json.push_back({{"limit", limit},
                    {"searches", total.searches},
                    {"nodes", total.nodes},
                    {"seconds", total.seconds}});
  }
  return json;
}

Json batch_json(const StatsView& view) {
  double reading = 0;
  double searching = 0;
  double writing = 0;
  for (const auto& [name, total] : view.tasks) {
    if (stage_of(name) == kReadingStage) {
      reading += total.seconds;
    } else if (stage_of(name) == kWritingStage) {
      writing += total.seconds;
    } else {
      searching += total.seconds;
    }
  }
  return {{"cases", view.batch->cases},
          {"method", name_of(view.batch->method)},
          {"read_seconds", reading},
          {"search_seconds", searching},
          {"write_seconds", writing}};
}

Json tasks_json(const std::map<std::string_view, TaskTotal>& tasks) {
  Json json = Json::object();
  for (const auto& [name, total] : tasks) {
    json[std::string(name)] = {{"count", total.count}, {"seconds", total.seconds}};
  }
  return json;
}

Json sweep_json(const ProfileView& view, const Scaling& row) {
  Json json{{"threads", row.point.threads},
            {"median_seconds", row.median_seconds},
            {"seconds", row.point.seconds},
            {"speed_up", row.speed_up},
            {"efficiency", row.efficiency()},
            {"serial_fraction", row.serial_fraction ? Json(*row.serial_fraction) : Json()},
            {"oversubscribed", row.oversubscribed},
            {"stages", tasks_json(row.point.stages)},
            {"tables", tables_json(row.point.tables)},
            {"limits", limits_json(row.point.limits)}};
  for (const double busy : row.point.busy_seconds) {
    json["by_thread"].push_back(
        {{"busy_seconds", busy}, {"idle_seconds", row.point.median_run_seconds - busy}});
  }
  for (const Cpu& cpu : cpus_used(view, row.point.threads)) {
    json["cpus"].push_back({{"cpu", cpu.id},
                            {"socket", cpu.socket},
                            {"core", cpu.core},
                            {"smt_sibling", cpu.sibling > 0}});
  }
  if (const std::optional<Change>& change = row.change) {
    json["baseline"] = {{"median_seconds", change->earlier_seconds},
                        {"change", change->fraction},
                        {"exceeds_noise", change->exceeds_noise},
                        {"past_tolerance", change->is_past_tolerance}};
  }
  return json;
}

/// The runs say how noisy the median is. If they were edited out or no longer agree with it, it
/// stands alone.
SweepPoint baseline_point(const Json& row) {
  const double median = row.at("median_seconds");
  SweepPoint point{.threads = row.at("threads"),
                   .seconds = row.value("seconds", std::vector<double>{})};
  ProfileView view;
  view.points.push_back(point);
  const std::vector<Scaling> runs = scaling_of(view);
  if (runs.empty() || runs.front().median_seconds != median) point.seconds = {median};
  return point;
}

Json work_span_json(const detail::WorkSpan& work, double start_up_seconds) {
  Json json{{"work_seconds", work.work_seconds},
            {"span_seconds", work.span_seconds},
            {"serial_seconds", work.serial_seconds},
            {"start_up_seconds", start_up_seconds},
            {"span_stage", span_stage(work)}};
  for (const auto& [stage, seconds] : work.span_by_stage)
    json["span_by_stage"][std::string(stage)] = seconds;
  for (const auto& [threads, seconds] : work.least_seconds)
    json["speed_up_bounds"].push_back(
        {{"threads", threads}, {"at_most", speed_up_bound(work, threads)}});
  return json;
}

}  // namespace

std::string census_json(const CensusView& view) {
  return json_document({{"puzzle", view.puzzle},
                        {"method", view.method},
                        {"complete", view.complete},
                        {"states", std::reduce(view.layers.begin(), view.layers.end())},
                        {"max_depth", view.complete ? Json(view.layers.size() - 1) : Json()},
                        {"layers", view.layers},
                        {"antipodes", view.antipodes}});
}

std::string plan_json(const puzzles::CensusPlan& view) {
  Json json{{"puzzle", view.puzzle},
            {"method", name_of(view.method)},
            {"memory_bytes", whole_number(view.memory_bytes)},
            {"disk_bytes", whole_number(view.disk_bytes)},
            {"fits", view.fits}};
  if (view.reachable) json["reachable"] = *view.reachable;
  return json_document(json);
}

std::string stats_json(const StatsView& view) {
  Json json{{"puzzle", view.puzzle},
            {"cpu", view.machine.cpu},
            {"vector_target", view.machine.vector_target},
            {"cores", view.machine.cores},
            {"threads", view.threads},
            {"seconds", view.seconds},
            {"budget_bytes", view.budget_bytes},
            {"peak_resident_bytes", view.peak_resident_bytes},
            {"interrupted", view.is_interrupted},
            {"layers", Json::array()},
            {"tables", tables_json(view.tables)},
            {"limits", limits_json(view.limits)},
            {"tasks", tasks_json(view.tasks)}};
  for (const LayerReport& layer : view.layers) json["layers"].push_back(layer_json(layer));
  if (view.batch) json["batch"] = batch_json(view);
  return json_document(json, 2);
}

std::string profile_json(const ProfileView& view) {
  const std::vector<Scaling> sweep = scaling_of(view);
  Json json{{"title", view.title},
            {"method", view.method},
            {view.item_name + 's', view.items},
            {"cpu", view.machine.cpu},
            {"vector_target", view.machine.vector_target},
            {"cores", view.machine.cores},
            {"pinned", view.is_pinned},
            {"bottleneck", bottleneck_of(sweep)},
            {"warnings", profile_warnings(view)}};
  if (view.work_span) json.update(work_span_json(*view.work_span, view.start_up_seconds));
  for (const Scaling& row : sweep) json["sweep"].push_back(sweep_json(view, row));
  return json_document(json, 2);
}

Baseline read_baseline(const std::string& path) try {
  const Json json = Json::parse(std::ifstream(path));
  Baseline baseline{.title = json.value("title", "")};
  for (const Json& row : json.at("sweep")) baseline.points.push_back(baseline_point(row));
  return baseline;
} catch (const Json::exception& error) {
  throw std::invalid_argument(path +
                              " is not a result of `profile --format json`: " + error.what());
}

void write_trace_json(const TraceView& view, const std::function<void(std::string_view)>& write) {
  constexpr std::size_t kPieceBytes = 1 << 16;
  using Microseconds = std::chrono::duration<double, std::micro>;
  const auto event = [&](const char* phase, long thread, std::string_view name, Observer::Time at,
                         const Json& details) {
    Json json{{"ph", phase},
              {"pid", view.process},
              {"tid", thread},
              {"name", name},
              {"ts", Microseconds(at - view.begin).count()}};
    json.update(details);
    return json.dump();
  };
  const auto span = [&](const char* category, long thread, const ThreadTrace::Task& task) {
    return event("X", thread, task.name, task.begin,
                 {{"cat", category}, {"dur", Microseconds(task.end - task.begin).count()}});
  };

  // The first event spans the run, so the time that no task covers can be seen.
  std::string text =
      "{\"traceEvents\":[\n" + span("run", view.process, {"strata", view.begin, view.end});
  const auto add = [&](const std::string& line) {
    (text += ",\n") += line;
    if (text.size() >= kPieceBytes) write(std::exchange(text, {}));
  };
  for (const ThreadTrace* trace : view.threads) {
    const char* name = trace->thread == view.process ? "main" : "worker";
    add(event("M", trace->thread, "thread_name", view.begin, {{"args", {{"name", name}}}}));
    for (const auto& [layer, end] : trace->layers) {
      const std::string table = layer.table != 0 ? " of table " + std::to_string(layer.table) : "";
      add(event("i", trace->thread, "layer " + std::to_string(layer.depth) + table, end,
                {{"s", "p"}, {"args", {{"states", layer.states}}}}));
    }
    for (const ThreadTrace::Task& task : trace->tasks) add(span("task", trace->thread, task));
  }
  write(text + "\n]}\n");
}

}  // namespace strata::cli
