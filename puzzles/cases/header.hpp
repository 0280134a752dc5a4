// What comes before a file's first case: titles, headings and a count.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "puzzles/cases/language.hpp"

namespace strata::puzzles {

struct FileHeader {
  std::optional<std::uint64_t> count;
  std::uint64_t count_line = 0;
  /// The cases come as boards, so a short line is a row and not a case.
  bool expects_boards = false;
  std::uint64_t titles = 0;
  /// The first title, rejected as if it had been a case.
  Record title;
  std::string title_text;
};

/// Moves past the header. Empty, with only blank lines passed, if that takes more text.
std::optional<FileHeader> read_header(const CaseLanguage& language, LineCursor& cursor);

}  // namespace strata::puzzles
