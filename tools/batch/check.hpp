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
  /// Its `max_depth`, and `slack`, are those that the answers were found with.
  Options options;
  puzzles::CaseForm form;
  std::uint32_t slack = 0;
  /// `text` has a line for each fault, and the others for each case.
  AnswerFormat format = AnswerFormat::text;
  /// A path that reaches the goal passes, with no search.
  bool takes_any_length = false;
  /// Each line says which file of answers it is about.
  bool names_file = false;
};

/// Its tally tells only how many answers could not be verified, and why.
struct CheckResult : BatchResult {
  CheckResult& operator+=(const CheckResult& more);

  /// Missing answers and longer paths are wrong too.
  std::uint64_t wrong = 0;
  /// Lines that answer no case.
  std::uint64_t strays = 0;
  /// The paths that reach the goal, and those of them whose case's distance is known.
  std::uint64_t valid_paths = 0;
  std::uint64_t shortest_paths = 0;
  std::uint64_t longer_paths = 0;
  std::uint64_t excess_moves = 0;
};

/// What goes above the output of the first file.
std::string check_header(const CheckRequest& request);

CheckResult check_answers(const puzzles::Puzzle& definition, const CheckRequest& request,
                          const BatchSinks& sinks, const puzzles::Context& context);

}  // namespace strata::batch
