// Answers as `solve` writes them in `csv` and `jsonl`.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace strata::batch {

struct AnswerHeader {
  char delimiter = ',';
  std::vector<std::string> names;
};

/// The fields that say something of the answer. One that is absent is empty.
struct AnswerRecord {
  std::string number;
  std::optional<std::string> id;
  std::string status;
  std::string distance;
  std::string at_least;
  std::string at_most;
  /// With spaces between them.
  std::string moves;
  std::string solutions;
  /// Why the rest could not be read.
  std::string fault;
};

/// Empty unless the line names a column of statuses, distances or moves.
std::optional<AnswerHeader> read_answer_header(std::string_view line);

AnswerRecord read_csv_answer(std::string_view line, const AnswerHeader& header);
AnswerRecord read_json_answer(std::string_view line);

}  // namespace strata::batch
