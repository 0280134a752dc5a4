// Every format of answers is the same sequence of parts, with different text between them.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "puzzles/api/streaming.hpp"
#include "puzzles/solve/case_solver.hpp"
#include "tools/batch/judges.hpp"

namespace strata::batch {

enum class AnswerFormat : std::uint8_t { text, csv, jsonl };

/// `name` is one of those three.
inline AnswerFormat format_named(std::string_view name) {
  return name == "csv"     ? AnswerFormat::csv
         : name == "jsonl" ? AnswerFormat::jsonl
                           : AnswerFormat::text;
}

/// The text on each side of a part.
struct Around {
  std::string before;
  std::string after;
};

/// A part that is not set is left out.
struct AnswerStyle {
  std::string header;
  std::optional<Around> number;
  bool numbers_only_solved = false;
  /// The case's name, which follows the number. One that is not plain is escaped first.
  std::optional<Around> id;
  std::string (*escape_id)(std::string_view id) = nullptr;

  std::optional<Around> distance;
  std::optional<Around> path;
  std::optional<Around> count;
  /// The list of `--all`.
  std::optional<Around> paths;
  /// The lower bound of an undecided case. `after` is how its text in `unsolved` ends.
  std::optional<Around> at_least;
  /// What a bounded case has in place of a distance. Set only if there can be such a case.
  std::string (*bounds)(std::uint32_t at_least, std::uint32_t at_most) = nullptr;
  /// Every answer with a path ends with its two bounds, as fields of CSV.
  bool has_bound_columns = false;
  /// What every valid case has last, but for those two fields.
  std::string (*measures)(const Measures& measures) = nullptr;
  /// No solved case lies deeper.
  std::uint32_t deepest = UINT32_MAX;
  std::string end = "\n";

  /// Each move as the first of a path, and as a later one.
  std::vector<std::string> first_moves;
  std::vector<std::string> later_moves;

  /// All that follows the number, by Status for a case that is not solved.
  std::array<std::string, kStatusNames.size()> unsolved;
};

/// Without the quotes round it. JSON has no escape for a stray byte, so that becomes the text
/// `\xff`.
std::string json_text(std::string_view text);
/// One that a spreadsheet takes as text.
std::string csv_cell(std::string_view raw);

/// A case with no path of this length is `beyond_limit`.
inline std::optional<std::uint32_t> depth_limit(const Options& options) {
  return options.within ? options.within : options.max_depth;
}

AnswerStyle answer_style(const puzzles::Model& model, AnswerFormat format,
                         const puzzles::SolveSettings& settings, bool has_ids = false);
AnswerStyle answer_style(const puzzles::Model& model, const Judge& judge);

}  // namespace strata::batch
