// Random cases as text.
#pragma once

#include "puzzles/sampling/draw_cases.hpp"
#include "tools/batch/batch.hpp"

namespace strata::batch {

struct GenerateRequest {
  puzzles::DrawRequest draw;
  const Judge* judge = nullptr;
  Options options;
};

/// Throws InputError, having written nothing, for cases that the puzzle or the judge lacks.
void generate_cases(const puzzles::Model& model, const GenerateRequest& request,
                    const BatchSinks& sinks, const puzzles::Context& context);

}  // namespace strata::batch
