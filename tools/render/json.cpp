#include "tools/render/json.hpp"

#include <chrono>
#include <cmath>
#include <numeric>
#include <utility>

#include <nlohmann/json.hpp>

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
          {"bytes_sent", layer.bytes_sent}};
}

Json batch_json(const StatsView& view) {
  double reading = 0;
  double searching = 0;
  double writing = 0;
  for (const auto& [name, total] : view.tasks) {
    if (name == "read" || name == "parse" || name == "stitch") {
      reading += total.seconds;
    } else if (name == "format" || name == "write") {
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
            {"layers", Json::array()},
            {"tasks", Json::object()}};
  for (const LayerReport& layer : view.layers) json["layers"].push_back(layer_json(layer));
  for (const auto& [name, total] : view.tasks) {
    json["tasks"][std::string(name)] = {{"count", total.count}, {"seconds", total.seconds}};
  }
  if (view.batch) json["batch"] = batch_json(view);
  return json_document(json, 2);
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
      add(event("i", trace->thread, "layer " + std::to_string(layer.depth), end,
                {{"s", "p"}, {"args", {{"states", layer.states}}}}));
    }
    for (const ThreadTrace::Task& task : trace->tasks) add(span("task", trace->thread, task));
  }
  write(text + "\n]}\n");
}

}  // namespace strata::cli
