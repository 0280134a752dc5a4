// Arrays of codes, with a state in each row: finding their distances, and drawing them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "puzzles/api/state_codes.hpp"
#include "puzzles/sampling/draw_cases.hpp"
#include "puzzles/solve/case_solver.hpp"

namespace strata::puzzles {

/// An array of any type of integer.
struct CodeRows {
  std::size_t rows = 0;
  std::size_t columns = 0;
  /// Copies one row. Any thread may call it.
  std::function<void(std::size_t row, std::span<std::int64_t> codes)> read;
};

/// Keeps its search between calls. For one thread at a time.
class DistanceSolver {
 public:
  using Taker = std::function<void(std::span<const detail::Verdict> verdicts)>;

  /// Keeps references to the model and the codes.
  DistanceSolver(const Model& model, const StateCodes& codes, const Options& options,
                 const detail::Context& context)
      : codes_(codes),
        codec_(model),
        context_(context),
        solver_(model, {.options = options, .moves = false}, context) {}

  /// Hands over the verdicts in order, some at a time. Before it searches, it throws InputError
  /// for the first row that is not a state.
  void solve(const CodeRows& states, const Taker& take);

 private:
  Cases pack(const CodeRows& states, std::size_t begin, std::size_t end) const;

  const StateCodes& codes_;
  KeyCodec codec_;
  detail::Context context_;
  CaseSolver solver_;
};

/// Fills `rows` with the request's states, which are not pairs. Any thread may call `on_rows`, with
/// how many more it has filled.
void draw_codes(const Model& model, const StateCodes& codes, const DrawRequest& request,
                const Options& options, std::span<std::int32_t> rows,
                const std::function<void(std::size_t rows)>& on_rows);

}  // namespace strata::puzzles
