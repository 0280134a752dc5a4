// Solves the chunks of an array, and turns their answers into arrays.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <span>
#include <vector>

#include "puzzles/solve/case_solver.hpp"
#include "strata/arrays.hpp"

namespace strata::puzzles {

/// Passes on counts of rows from many threads, one at a time.
class RowCounter {
 public:
  explicit RowCounter(const OnRows& on_rows) : on_rows_(on_rows) {}

  void add(std::size_t rows) {
    if (!on_rows_ || rows == 0) return;
    const std::lock_guard lock(mutex_);
    on_rows_(rows);
  }

 private:
  const OnRows& on_rows_;
  std::mutex mutex_;
};

/// A `CaseSolver`, which its owner may replace during `solve`.
struct ChunkSolver {
  std::function<void(const Cases&, double to_come, Answers&, const EarlyAnswers&)> solve;
  std::function<CaseSolver::LookUp(const Cases&)> look_up_for;
};

/// Takes the answers to one chunk of rows. Any thread may call it.
using ChunkTaker = std::function<void(std::size_t chunk, Answers answers)>;

/// The chunks are those of `pack_rows`. While the search grows, they are solved in batches. From
/// then on each is a task of its own. Throws OutOfMemory for the first row that does not fit.
void solve_chunks(std::span<const Cases> chunks, std::size_t width, const ChunkSolver& solver,
                  const detail::Context& context, const ChunkTaker& take, const OnRows& on_rows);

/// The distance, or the negative number that stands for the status.
std::int32_t array_entry(Verdict verdict);

/// Makes the array of `Solver::paths`. Its width is known only at the end, but the first chunk's is
/// usually right, so chunks that fit that width are written at once, and only the others are kept.
class PaddedPaths {
 public:
  explicit PaddedPaths(std::size_t rows);

  /// Any thread may call it, once for each chunk.
  void add(std::size_t chunk, Answers answers);
  Array<std::int32_t> finish(const detail::Context& context);

 private:
  std::size_t rows_;
  std::once_flag has_width_;
  Array<std::int32_t> paths_{0, 0};
  /// By chunk. Empty for one that is written.
  std::vector<Answers> too_wide_;
};

}  // namespace strata::puzzles
