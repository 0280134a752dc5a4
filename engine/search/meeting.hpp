// A breadth-first search from one deep case, to meet the ball that all the cases share.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include "engine/search/open_case.hpp"

namespace strata::detail {

struct MeetingLimits {
  /// The search stops before a layer that would take it past this many states.
  double most_states = kEndless;
  std::uint64_t most_bytes = UINT64_MAX;
  /// The case's ball will be held for another round.
  bool is_kept = false;
};

/// Goes on from where the case's last search stopped, and adds the states that it expands to
/// `expanded`. Empty if it stops at the limits. The case must be outside the shared ball.
/// Throws OutOfMemory.
std::optional<CaseAnswer> meet(const Space& space, const BallMap& shared, const Question& question,
                               OpenCase& open, const MeetingLimits& limits, std::uint64_t& expanded,
                               const Context& context);

/// Appends the first path from `here` to any of the ends, the nearest of which are `length` moves
/// away, and leaves `here` at the end that it reaches. Throws OutOfMemory.
void append_path_to(const Graph& graph, std::span<Word> here, std::span<const Word> ends,
                    std::uint32_t length, Path& path, const Context& context);

}  // namespace strata::detail
