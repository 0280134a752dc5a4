// Random cases as text.
#pragma once

#include "puzzles/rules/puzzle.hpp"
#include "puzzles/sampling/draw_cases.hpp"
#include "tools/batch/batch.hpp"

namespace strata::batch {

struct GenerateRequest {
  puzzles::DrawRequest draw;
  const Judge* judge = nullptr;
  Options options;
};

/// Throws InputError, having written nothing, for cases that the puzzle or the judge lacks.
void generate_cases(const puzzles::Puzzle& puzzle, const GenerateRequest& request,
                    const BatchSinks& sinks, const puzzles::Context& context);

}  // namespace strata::batch
