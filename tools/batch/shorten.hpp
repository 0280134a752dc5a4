// Makes someone's paths shorter.
#pragma once

#include <string>

#include "tools/batch/batch.hpp"

namespace strata::batch {

/// Answers the request's cases with short paths, none longer than the one that the file `answers`
/// gives for it. A case whose given path is faulty is `invalid`, and counts as an error.
BatchResult shorten_answers(const puzzles::Puzzle& definition, const BatchRequest& request,
                            const std::string& answers, const BatchSinks& sinks,
                            const puzzles::Context& context);

}  // namespace strata::batch
