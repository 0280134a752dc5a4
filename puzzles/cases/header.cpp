#include "puzzles/cases/header.hpp"

#include <algorithm>

#include "puzzles/cases/board_rows.hpp"
#include "puzzles/model/state_text.hpp"

namespace strata::puzzles {
namespace {

constexpr int kMostTitleLines = 8;

std::optional<std::uint64_t> count_on(const Line& line, const CaseSyntax& syntax) {
  // Anything longer is a state that has lost a label.
  return lone_number(line.content, syntax.shape == CaseShape::board ? 12 : 7);
}

bool is_title(const Line& line, const CaseSyntax& syntax) {
  if (count_on(line, syntax)) return false;
  if (syntax.shape == CaseShape::board) return kind_of_line(line.content) == LineKind::words;
  // A state has a letter for its hole, and perhaps another by mistake.
  return std::ranges::count_if(line.content, [](unsigned char byte) { return byte >= 'A'; }) > 2;
}

/// Whether the number at the cursor is a count, and not the first row of a board.
std::optional<bool> is_count(const Line& line, const LineCursor& cursor, const CaseSyntax& syntax) {
  if (syntax.shape != CaseShape::board || !is_near_row_length(line.content)) return true;
  std::string_view content = line.content;
  if (take_token(content, true) == "0") return false;
  RowsAhead rows;
  rows.start(cursor);
  return rows.starts_with_count();
}

/// With no count, words are a title only if a whole board follows them.
std::optional<FileHeader> read_uncounted_header(const CaseSyntax& syntax, const Line& first,
                                                const LineCursor& at_first, LineCursor& cursor) {
  if (syntax.shape != CaseShape::board) return FileHeader{};
  const LineKind kind = kind_of_line(first.content);
  const FileHeader header{.expects_boards = kind == LineKind::row ||
                                            (syntax.is_counted && kind != LineKind::whole_case)};
  if (kind != LineKind::row || at_first.position() == cursor.position()) return header;
  RowsAhead rows;
  rows.start(at_first);
  if (!rows.has(kBoardSide)) {
    return cursor.ending() == Ending::more ? std::nullopt : std::optional(header);
  }
  if (read_board(rows.board(0)).fit == Board::Fit::clean) cursor = at_first;
  return header;
}

}  // namespace

std::optional<FileHeader> read_header(const CaseSyntax& syntax, LineCursor& cursor) {
  if (syntax.shape != CaseShape::board && !syntax.is_counted) return FileHeader{};
  std::optional<Line> line = cursor.next();
  LineCursor ahead = cursor;
  if (line) cursor.move_before(*line);

  for (int titles = 0; line && titles < kMostTitleLines && is_title(*line, syntax); ++titles) {
    line = ahead.next();
  }
  if (!line) return cursor.ending() == Ending::file ? std::optional(FileHeader{}) : std::nullopt;

  ahead.move_before(*line);
  const std::optional<std::uint64_t> count = count_on(*line, syntax);
  const std::optional<bool> is_counted = count ? is_count(*line, ahead, syntax) : false;
  if (!is_counted) return std::nullopt;
  if (!*is_counted) return read_uncounted_header(syntax, *line, ahead, cursor);

  ahead.move_after(*line);
  const std::optional<Line> first = ahead.next();
  if (!first && cursor.ending() != Ending::file) return std::nullopt;
  cursor.move_after(*line);
  return FileHeader{.count = count,
                    .count_line = line->number,
                    .expects_boards = syntax.shape == CaseShape::board && first &&
                                      kind_of_line(first->content) != LineKind::whole_case};
}

}  // namespace strata::puzzles
