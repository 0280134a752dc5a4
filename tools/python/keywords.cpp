#include "tools/python/keywords.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <utility>

#include "engine/core/machine.hpp"
#include "strata/arrays.hpp"
#include "tools/cli/flag_values.hpp"

namespace strata::python {
namespace {

using namespace cli;
using Value = const std::string&;

void with_keyword(const Keywords& keywords, const std::string& name,
                  const std::function<void(Value)>& read) {
  const auto found = keywords.find(name);
  if (found == keywords.end()) return;
  try {
    read(found->second);
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(name + ": " + error.what());
  }
}

}  // namespace

LoadOptions load_options(const Keywords& keywords) {
  LoadOptions options;
  with_keyword(keywords, "metric", [&](Value value) { options.metric = read_metric(value); });
  with_keyword(keywords, "moves", [&](Value value) { options.moves = read_list(value); });
  return options;
}

Options search_options(const Keywords& keywords, std::stop_token stop) {
  Options options{.threads = detail::usable_cores(), .stop = std::move(stop)};
  // More than the cores would take a setting of TBB's that the whole process shares.
  with_keyword(keywords, "threads", [&](Value value) {
    options.threads = std::min<std::uint64_t>(read_number(value, 1, INT32_MAX), *options.threads);
  });
  with_keyword(keywords, "memory", [&](Value value) { options.memory_bytes = read_size(value); });
  with_keyword(keywords, "method", [&](Value value) { options.method = read_method(value); });
  with_keyword(keywords, "max_depth",
               [&](Value value) { options.max_depth = read_number(value, 0, INT32_MAX); });
  with_keyword(keywords, "time_limit",
               [&](Value value) { options.time_limit = read_seconds(value); });
  with_keyword(keywords, "cache", [&](Value value) { options.cache = value; });
  options.measure = keywords.contains("measure");
  options.short_paths = keywords.contains("short");
  with_keyword(keywords, "effort", [&](Value value) { options.effort = read_effort(value); });
  with_keyword(keywords, "within",
               [&](Value value) { options.within = read_number(value, 0, INT32_MAX); });
  return options;
}

Query query_of(const Keywords& keywords) {
  Query query{.count = keywords.contains("count")};
  with_keyword(keywords, "all", [&](Value value) { query.all = read_number(value, 1, INT32_MAX); });
  with_keyword(keywords, "slack", [&](Value value) {
    query.slack = static_cast<std::uint32_t>(read_number(value, 0, INT32_MAX));
  });
  return query;
}

puzzles::DrawRequest draw_request(const Keywords& keywords) {
  puzzles::DrawRequest request;
  with_keyword(keywords, "seed",
               [&](Value value) { request.seed = read_number(value, 0, UINT64_MAX); });
  with_keyword(keywords, "depth", [&](Value value) { request.depths = read_depths(value); });
  with_keyword(keywords, "walk", [&](Value value) { request.walks = read_depths(value); });
  return request;
}

std::uint64_t table_bytes(const Keywords& keywords) {
  std::uint64_t bytes = kBoundTableBytes;
  with_keyword(keywords, "tables", [&](Value value) { bytes = read_size(value); });
  return bytes;
}

}  // namespace strata::python
