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

/// See `Solver::paths`.
Array<std::int32_t> padded_paths(std::span<const Answers> chunks, const detail::Context& context);

}  // namespace strata::puzzles
