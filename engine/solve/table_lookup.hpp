// Reads answers off a map round the root.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>

#include "engine/solve/answers.hpp"
#include "engine/solve/path_table.hpp"
#include "engine/solve/shortest_path_dag.hpp"

namespace strata::detail {

/// The map decides every case: one that is outside it has no path within the limit.
inline bool is_final(const Extent& extent, const Question& question) {
  return extent.complete || (question.max_depth && extent.radius >= *question.max_depth);
}

/// Appends the first path through the meeting if that is wanted, and shows `visit` the DAG.
/// Throws OutOfMemory, and then has appended nothing.
void trace(const Graph& graph, const Meeting& meeting, std::vector<MoveId>* path,
           const DagVisitor& visit, std::size_t place, const Context& context);

/// Keeps references to the space and the map. Threads may share it.
class TableLookup {
 public:
  TableLookup(const Space& space, const DepthMap& map, const Question& question,
              const Context& context);

  /// A case outside the map gets `Question::no_path`.
  void read(std::span<const Word> cases, const DagVisitor& visit, Answers& answers) const;

 private:
  const PathTable* paths_for(std::size_t cases) const;
  void read_distances(std::span<const Word> cases, Answers& answers) const;
  void read_chunk(std::span<const Word> cases, std::size_t first, const DagVisitor& visit,
                  std::span<Verdict> verdicts, std::vector<MoveId>& moves) const;

  const Space& space_;
  const DepthMap& map_;
  Extent extent_;
  Question question_;
  Context context_;
  std::size_t width_;
  mutable std::atomic<std::uint64_t> cases_read_ = 0;
  mutable std::once_flag paths_written_;
  mutable std::unique_ptr<PathTable> paths_;
};

}  // namespace strata::detail
