// What the command's pipeline needs beyond the public Solver. It reads chunks of text straight into
// packed keys and writes text straight from verdicts, on many threads, so it can afford no string
// or Answer for each case. No part of this is a promise to users.
#pragma once

#include "engine/core/context.hpp"
#include "engine/core/pipeline.hpp"
#include "puzzles/cases/case_list.hpp"
#include "puzzles/cases/case_stitcher.hpp"
#include "puzzles/solve/case_solver.hpp"
#include "strata/puzzles.hpp"

namespace strata::puzzles {

// The pipeline shares the search's budget, observer and stop, and times and reports its own stages.
using detail::Context;
using detail::divide_up;
using detail::PipelineStage;
using detail::run_pipeline;
using detail::Stopwatch;
using detail::TaskSpan;

}  // namespace strata::puzzles
