// How many shortest paths every state of a small space has. One pass over the space costs less than
// a DAG for each case of a long batch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/core/context.hpp"
#include "engine/solve/state_list.hpp"

namespace strata::puzzles {

/// Threads may share one.
class PathCounts {
 public:
  /// The most states that a pass should visit for so many cases.
  static std::size_t affordable_states(const detail::Graph& graph, double cases,
                                       const detail::MemoryBudget& memory);

  /// Null if more than `most_states` lie within the limit, or if a count passes 64 bits.
  static std::unique_ptr<PathCounts> of(const detail::Space& space,
                                        std::optional<std::uint32_t> max_depth,
                                        std::size_t most_states, const detail::Context& context);

  /// Leaves alone the count of a state that has no path.
  void look_up(std::span<const detail::Word> keys, std::span<std::string> counts) const;

  PathCounts(std::size_t width, detail::MemoryBudget& memory)
      : width_(width), states_(width, memory) {}

 private:
  std::size_t width_;
  detail::StateList states_;
  std::vector<std::uint64_t> counts_;
};

}  // namespace strata::puzzles
