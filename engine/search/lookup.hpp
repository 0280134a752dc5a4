// Reads answers off a map round the root.
#pragma once

#include <span>
#include "engine/core/context.hpp"
#include "engine/search/answers.hpp"

namespace strata::detail {

/// The map decides every case: one that is outside it has no path within the limit.
inline bool is_final(const Extent& extent, const Question& question) {
  return extent.complete || (question.max_depth && extent.radius >= *question.max_depth);
}

/// Replaces `answers`. A case outside the map gets `Question::no_path`. Only a case's DAG counts
/// against the time limit, since a walk is quick.
void look_up(const Space& space, const DepthMap& map, const Question& question,
             std::span<const Word> cases, Answers& answers, const Context& context);

}  // namespace strata::detail
