#include "puzzles/cases/board.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "puzzles/model/state_text.hpp"

namespace strata::puzzles {
namespace {

using RowSquares = std::span<char, kBoardSide>;

/// A short row has nothing at all where its last square should be.
enum class RowEnd : std::uint8_t { whole, cut_short };

bool is_square(char byte) { return byte == '0' || byte == '1' || byte == '.' || byte == '*'; }
char plain_square(char byte) { return byte == '0' || byte == '1' ? byte : '.'; }

struct SymbolCount {
  std::size_t squares = 0;
  std::size_t others = 0;
};

SymbolCount count_symbols(std::string_view text) {
  SymbolCount count;
  while (!text.empty()) {
    const std::size_t gap = separator_length(text);
    if (gap == 0) ++(is_square(text.front()) ? count.squares : count.others);
    text.remove_prefix(std::max<std::size_t>(gap, 1));
  }
  return count;
}

/// A row as the judges write it: one character for each square.
std::optional<RowEnd> read_tight_row(std::string_view text, RowSquares squares) {
  if (text.size() < kBoardSide - 1) return std::nullopt;
  for (std::size_t column = 0; column < text.size(); ++column) {
    const char byte = text[column];
    if (byte != ' ' && (column >= kBoardSide || !is_square(byte))) return std::nullopt;
    if (column < kBoardSide) squares[column] = plain_square(byte);
  }
  if (text.size() >= kBoardSide) return RowEnd::whole;
  squares.back() = '.';
  return RowEnd::cut_short;
}

/// How many separators come before each square, and after the last.
using RowGaps = std::array<std::size_t, kBoardSide + 1>;

/// Which of the gaps round four squares is wide enough to be the hole.
std::optional<std::size_t> find_blank_hole(const RowGaps& gaps) {
  const auto inner = std::span(gaps).subspan<1, kBoardSide - 2>();
  const auto widest = std::ranges::max_element(inner);
  const std::size_t usual = std::ranges::min(inner);
  if (*widest == usual) return gaps.front() > 0 ? 0 : kBoardSide - 1;
  if (std::ranges::count(inner, usual) != 2 || *widest > 2 * usual + 1) return std::nullopt;
  return 1 + (widest - inner.begin());
}

/// A row with separators, quotes or a no-break space in it.
std::optional<RowEnd> read_loose_row(std::string_view text, RowSquares squares) {
  RowGaps gaps{};
  std::size_t found = 0;
  while (!text.empty()) {
    const std::size_t gap = separator_length(text);
    if (gap > 0) {
      gaps[found] += text.front() == '"' ? 0 : 1;
    } else if (found < kBoardSide && is_square(text.front())) {
      squares[found++] = plain_square(text.front());
    } else {
      return std::nullopt;
    }
    text.remove_prefix(std::max<std::size_t>(gap, 1));
  }
  if (found == kBoardSide) {
    const auto joined = std::count(gaps.begin() + 1, gaps.end() - 1, 0);
    if (joined != 0 && joined != kBoardSide - 1) return std::nullopt;
    return RowEnd::whole;
  }
  const auto hole = found == kBoardSide - 1 ? find_blank_hole(gaps) : std::nullopt;
  if (!hole) return std::nullopt;
  for (std::size_t column = found; column > *hole; --column) squares[column] = squares[column - 1];
  squares[*hole] = '.';
  return *hole == found && gaps[found] == 0 ? RowEnd::cut_short : RowEnd::whole;
}

std::size_t common_indent(BoardRows rows) {
  for (std::size_t indent = 0;; ++indent) {
    for (const Line& row : rows) {
      const char byte = row.content[indent];  // no row is blank, so none runs out
      if (byte != ' ' && byte != '\t' && byte != ',' && byte != ';') return indent;
    }
  }
}

}  // namespace

LineKind kind_of_line(std::string_view content) {
  const auto [squares, others] = count_symbols(content);
  const bool is_mostly_squares = squares >= others;
  if (is_mostly_squares && 2 * squares > kBoardSide * kBoardSide) return LineKind::whole_case;
  if (is_mostly_squares && squares >= 3) return LineKind::row;
  return others > 0 ? LineKind::words : LineKind::scrap;
}

bool is_near_row_length(std::string_view content) {
  const auto [squares, others] = count_symbols(content);
  return squares + others >= kBoardSide - 1 && squares + others <= kBoardSide + 1;
}

Board read_board(BoardRows rows) {
  Board board;
  bool has_short_row = false;
  const std::size_t indent = common_indent(rows);
  for (std::size_t row = 0; row < kBoardSide; ++row) {
    const RowSquares squares(&board.squares[row * kBoardSide], kBoardSide);
    const std::string_view text = rows[row].content.substr(indent);
    std::optional<RowEnd> end = read_tight_row(text, squares);
    if (!end) end = read_loose_row(text, squares);
    if (!end) return {.fit = Board::Fit::bad_row, .faulty_row = row};
    if (end == RowEnd::cut_short && !has_short_row) board.faulty_row = row;
    has_short_row |= end == RowEnd::cut_short;
  }
  const auto holes = std::ranges::count(board.squares, '.');
  for (std::size_t row = 0; holes == 0 && row < kBoardSide; ++row) {
    // With no other hole, a space before five squares is not stray: the row is too long.
    if (rows[row].content[indent] == ' ') return {.fit = Board::Fit::bad_row, .faulty_row = row};
  }
  if (holes != 1) {
    board.fit = has_short_row ? Board::Fit::short_row : Board::Fit::wrong_holes;
  } else if (std::ranges::count(board.squares, '1') != std::ssize(board.squares) / 2) {
    board.fit = Board::Fit::wrong_colours;
  }
  return board;
}

std::string describe_fault(const Board& board, BoardRows rows) {
  const std::string_view row = rows[board.faulty_row].content;
  if (board.fit == Board::Fit::short_row) {
    return fmt::format("the row {} is short, and the board already has a hole", quoted(row));
  }
  for (std::string_view rest = row; !is_blank(rest);) {
    const std::string_view label = take_token(rest, true);
    if (label.size() > 1 || !is_square(label.front())) return "unknown label " + quoted(label);
  }
  return fmt::format("expected a row of {} squares, found {}", kBoardSide, quoted(row));
}

}  // namespace strata::puzzles
