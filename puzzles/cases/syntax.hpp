#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "puzzles/rules/puzzle.hpp"

namespace strata::puzzles {

/// How a case may be written, besides on one line.
enum class CaseShape : std::uint8_t {
  line,
  /// The knights' five rows, under a count or not.
  board,
  /// A start on one line and a target on the next.
  pair,
  /// One label or one row of the grid on each line.
  wrapped
};

/// A field of a CSV file: by its name in the header or, with no name, by its index.
struct Column {
  std::string name;
  std::size_t index = 0;
};

/// What only the user can say of a file.
struct CaseForm {
  bool has_ids = false;
  bool has_pairs = false;
  std::vector<Column> columns;
};

struct CaseSyntax {
  CaseShape shape = CaseShape::line;
  /// A judge's file begins with a count, though we can do without it.
  bool is_counted = false;
  /// Set if a case may be an entry of a scramble file.
  std::shared_ptr<const ScrambleNotation> scrambles;
  /// Whether each case begins with its name. Empty where `--ids` cannot be given.
  std::optional<bool> has_ids;
  /// Each two states in a row, of any shape, are a start and its target.
  bool has_pairs = false;
  /// If there are any, the file is CSV, and only these fields are read.
  std::vector<Column> columns;
};

/// How this puzzle's cases are written, outside any judge.
inline CaseSyntax case_syntax(const Puzzle& puzzle) {
  return {.shape = puzzle.notation.has_judges_boards ? CaseShape::board : CaseShape::line,
          .scrambles = puzzle.notation.scrambles};
}

}  // namespace strata::puzzles
