// What comes before a file's first case.
#pragma once

#include <cstdint>
#include <optional>

#include "puzzles/cases/lines.hpp"
#include "puzzles/cases/syntax.hpp"

namespace strata::puzzles {

struct FileHeader {
  std::optional<std::uint64_t> count;
  std::uint64_t count_line = 0;
  /// The cases come as five-row boards, so a short line is a row and not a case.
  bool expects_boards = false;
};

/// Moves past any title and count. Empty, with only blank lines passed, if that takes more text.
std::optional<FileHeader> read_header(const CaseSyntax& syntax, LineCursor& cursor);

}  // namespace strata::puzzles
