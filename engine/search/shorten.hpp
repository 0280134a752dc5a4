// Makes a path shorter. Each stretch of it is solved again, exactly, among the states that lie near
// it (Nakhost and Müller, 2010). That also cuts its loops.
#pragma once

#include "engine/core/context.hpp"
#include "engine/search/answers.hpp"

namespace strata::detail {

/// Whether these moves are legal inward from the state, and end at a seed.
bool reaches_seed(const Space& space, const Word* state, const Path& path);

/// The path goes inward from the state to a seed, and so does the result. The work is counted as
/// time on one core, and decides how far from the path it looks.
Path shorten(const Space& space, const Word* state, Path path, double nanoseconds,
             const Context& context);

}  // namespace strata::detail
