// How many shortest paths cases have: from the DAG of each, or for a long batch in a small space,
// from one pass over the space.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/core/context.hpp"
#include "engine/solve/shortest_path_dag.hpp"
#include "engine/solve/state_list.hpp"
#include "puzzles/library/case_solver.hpp"

namespace strata::puzzles {

/// Makes room for the counts and the lists of paths, and returns what fills them in.
detail::DagVisitor dag_visitor(const SolveSettings& settings, std::size_t cases,
                               CaseAnswers& answers);

/// Of every state of a space. Threads may share one.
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
