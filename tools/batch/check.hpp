// Replays someone's answers, and proves or refutes what they claim.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/batch/batch.hpp"

namespace strata::batch {

struct CheckRequest {
  /// The one file of answers covers them all.
  std::vector<std::string> cases;
  std::string answers;
  const Judge* judge = nullptr;
  Options options;
  puzzles::CaseForm form;
};

/// Its tally is of the cases whose answers took a search.
struct CheckResult : BatchResult {
  std::uint64_t wrong = 0;
};

/// Writes `case K: cause` for each answer that is wrong, or that could not be verified.
CheckResult check_answers(const puzzles::Puzzle& definition, const CheckRequest& request,
                          const BatchSinks& sinks, const puzzles::Context& context);

}  // namespace strata::batch
