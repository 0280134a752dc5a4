// What short paths ask of a puzzle: some path from a case to the root, with no promise of its
// length.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "engine/core/context.hpp"
#include "engine/search/answers.hpp"

namespace strata::detail {

struct PathRequest {
  /// The work that it may do, as time on one core. It is counted in nodes at fixed rates and never
  /// read from a clock, so that a path does not depend on the machine or its threads.
  double nanoseconds = 0;
  /// It stops at the first path that is this short.
  std::uint32_t enough = 0;
  /// Only a path of fewer moves is of any use.
  std::uint32_t to_beat = kOutside;
  /// It is expected to stop early, so it should try its cheapest ways first.
  bool is_in_haste = false;
  /// How many more cases will follow. That may buy a table, but never changes a path.
  std::size_t cases_waiting = 0;
};

/// Threads may share one. Its paths depend only on the state and the request.
class PathFinder {
 public:
  virtual ~PathFinder() = default;
  /// The moves that `Graph::neighbours` gives inward, from a state that the space does not exclude
  /// to a seed. While there is no path to beat, it may overrun the request to find one.
  /// Throws OutOfMemory.
  virtual std::optional<Path> find(const Word* state, const PathRequest& request,
                                   const Context& context) const = 0;
  /// Its paths have no short cuts that `shorten` would find.
  virtual bool has_taut_paths() const { return false; }
};

}  // namespace strata::detail
