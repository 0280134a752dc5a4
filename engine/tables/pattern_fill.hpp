// The one way in which a pattern table gets its contents, so that the observer hears of every one.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "engine/core/context.hpp"
#include "engine/tables/table_cache.hpp"

namespace strata::detail {

struct PatternFacts {
  /// Its name in the cache.
  std::uint64_t key = 0;
  /// As in TableReport.
  std::string pieces;
  std::uint64_t entries = 0;
  /// About how many states the layers of its search will hold. It only scales the progress. 0 if
  /// nearly all the work is one loop, whose progress is then the table's.
  double states = 0;
};

/// Takes a fresh table from the cache, or else calls `build` and keeps the result. `build` must
/// search in the context that it is given, where layers and tasks are reported as the table's. The
/// words may move, and must only be read afterwards.
void fill_pattern(Buffer<Word>& table, const PatternFacts& facts, const TableCache& cache,
                  const Context& context, const std::function<void(const Context&)>& build);

}  // namespace strata::detail
