#pragma once

#include "engine/core/context.hpp"
#include "engine/search/ida.hpp"

namespace strata::detail {

/// `search_within` for one of a case's limits, whose start and end the observer is told of.
inline Iteration search_limit(const Heuristic& heuristic, double degree, const NodeList& start,
                              const SearchBounds& bounds, const Context& context) {
  if (context.observer == nullptr) return search_within(heuristic, degree, start, bounds, context);
  LimitReport report{.limit = bounds.limit, .expected_nodes = bounds.expected_nodes};
  context.observer->on_limit(report);
  const Stopwatch watch;
  Iteration done = search_within(heuristic, degree, start, bounds, context);
  report.nodes = static_cast<std::uint64_t>(done.nodes);
  report.seconds = watch.seconds();
  report.is_done = true;
  context.observer->on_limit(report);
  return done;
}

}  // namespace strata::detail
