// What someone's answer says, whichever format it is in.
#pragma once

#include <cstdint>
#include <forward_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "tools/batch/answer_file.hpp"
#include "tools/batch/judges.hpp"

namespace strata::batch {

/// What an answer may call a case.
struct CaseLabel {
  std::optional<std::uint64_t> number;
  std::optional<std::string_view> id;
};

/// It refers to the text that it was read from, and to the reader's storage.
struct Claim {
  enum class Kind : std::uint8_t { solved, unreachable, beyond_limit, invalid, undecided, faulty };

  static Claim faulty(std::string fault) {
    return {.kind = Kind::faulty, .fault = std::move(fault)};
  }

  Kind kind = Kind::solved;
  /// The length that it states, or the limit that it is beyond.
  std::optional<std::uint32_t> number;
  /// The A of `A..B`, which says only that the distance lies between this and `number`.
  std::optional<std::uint32_t> at_least;
  /// The moves as they were written.
  std::optional<std::string_view> moves;
  /// How many paths it says there are.
  std::string_view count;
  /// Why it is wrong, or no answer at all.
  std::string fault;
  /// The case that it says it is for, by one of the two, or by neither.
  CaseLabel label;
};

inline constexpr const char* kMissingAnswer = "the answer is missing";

/// Holds the text of claims that is not in their answers as it stands.
using ClaimStorage = std::forward_list<std::string>;

/// Empty unless the line is a status that has the same word in every format.
std::optional<Claim> read_common_status(std::string_view line);

/// Threads may share one.
struct ClaimReader {
  /// For an answer whose case is not known.
  Claim read(const AnswerText& answer, ClaimStorage& storage) const {
    return read(answer, CaseLabel(), storage);
  }
  /// A claim that names another case than this one is faulty.
  Claim read(const AnswerText& answer, const CaseLabel& its_case, ClaimStorage& storage) const;

  const Judge* judge = nullptr;
  bool has_ids = false;
  /// What `beyond-limit` is beyond, which `csv` and `jsonl` do not say.
  std::optional<std::uint32_t> max_depth;
};

}  // namespace strata::batch
