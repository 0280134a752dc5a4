// What comes before a file's first case: titles, headings and a count.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "puzzles/cases/language.hpp"

namespace strata::puzzles {

/// Where `--columns` finds its fields in the rows of one CSV file.
struct ColumnPlan {
  char delimiter = ',';
  std::vector<std::size_t> fields;
  /// How many fields the header has. A row with more has a delimiter in a field.
  std::size_t width = SIZE_MAX;
};

struct FileHeader {
  std::optional<std::uint64_t> count;
  std::uint64_t count_line = 0;
  /// The cases come as boards, so a short line is a row and not a case.
  bool expects_boards = false;
  std::uint64_t titles = 0;
  /// The first title, rejected as if it had been a case.
  Record title;
  std::string title_text;
  ColumnPlan columns;
};

/// Moves past the header. Empty, with only blank lines passed, if that takes more text.
std::optional<FileHeader> read_header(const CaseLanguage& language, LineCursor& cursor);

}  // namespace strata::puzzles
