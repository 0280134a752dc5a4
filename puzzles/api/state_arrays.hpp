// Arrays of codes, with a state in each row: reading them, and lists of texts, as cases, and
// drawing them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "puzzles/api/state_codes.hpp"
#include "puzzles/cases/case_list.hpp"
#include "puzzles/cases/language.hpp"
#include "puzzles/sampling/draw_cases.hpp"
#include "puzzles/solve/case_solver.hpp"
#include "strata/puzzles.hpp"

namespace strata::puzzles {

/// So many rows are packed, looked up and written out by one task.
inline constexpr std::size_t kChunkRows = 2048;

/// Calls `visit(row, state)` on every thread, for `grain` rows in a run. Throws InputError for the
/// first row that is not a state.
void for_each_state(const StateCodes& codes, const CodeRows& states, std::size_t grain,
                    const detail::Context& context,
                    const std::function<void(std::size_t row, const State& state)>& visit);

/// The rows in chunks of `kChunkRows`. Throws as `for_each_state` does.
std::vector<Cases> pack_rows(const StateCodes& codes, const CodeRows& states,
                             const detail::Context& context);

/// Reads each text as one case, on every thread. Each invalid one has one error in the diagnostics.
CaseList read_texts(const CaseLanguage& language, std::span<const std::string> texts,
                    const detail::Context& context);

/// The case of each text. Throws InputError for the first that is not one valid case.
Cases valid_cases(const Puzzle& puzzle, std::span<const std::string> texts, const Options& options);

/// Fills `rows` with the request's states, which are not pairs. Any thread may call `on_rows`, with
/// how many more it has filled.
void draw_codes(const Puzzle& puzzle, const StateCodes& codes, const DrawRequest& request,
                const Options& options, std::span<std::int32_t> rows,
                const std::function<void(std::size_t rows)>& on_rows);

}  // namespace strata::puzzles
