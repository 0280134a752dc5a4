// Arrays of codes, with a state in each row: packing them as cases, and drawing them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "puzzles/api/state_codes.hpp"
#include "puzzles/sampling/draw_cases.hpp"
#include "puzzles/solve/case_solver.hpp"
#include "strata/puzzles.hpp"

namespace strata::puzzles {

inline constexpr std::size_t kBatchRows = 65536;

/// The rows in batches of `kBatchRows`. Throws InputError for the first row that is not a state.
std::vector<Cases> pack_rows(const Model& model, const StateCodes& codes, const CodeRows& states,
                             const detail::Context& context);

/// Fills `rows` with the request's states, which are not pairs. Any thread may call `on_rows`, with
/// how many more it has filled.
void draw_codes(const Puzzle& puzzle, const StateCodes& codes, const DrawRequest& request,
                const Options& options, std::span<std::int32_t> rows,
                const std::function<void(std::size_t rows)>& on_rows);

}  // namespace strata::puzzles
