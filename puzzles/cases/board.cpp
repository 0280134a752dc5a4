#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include <fmt/format.h>

#include "puzzles/cases/record_forms.hpp"

namespace strata::puzzles {
namespace {

/// The knights' board, on which a hole may be left blank.
constexpr std::size_t kBoardSide = 5;
using RowSquares = std::span<char, kBoardSide>;

/// A short row has nothing at all where its last square should be.
enum class RowEnd : std::uint8_t { whole, cut_short };

/// A row as the judges write it: one character for each square.
std::optional<RowEnd> read_tight_row(const StateParser& parser, std::string_view text,
                                     RowSquares squares) {
  if (text.size() < kBoardSide - 1) return std::nullopt;
  for (std::size_t column = 0; column < text.size(); ++column) {
    const char byte = text[column];
    if (byte != ' ' && (column >= kBoardSide || !parser.find_cell({&byte, 1}, 0))) {
      return std::nullopt;
    }
    if (column < kBoardSide) squares[column] = byte == ' ' ? '.' : byte;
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
std::optional<RowEnd> read_loose_row(const StateParser& parser, std::string_view text,
                                     RowSquares squares) {
  RowGaps gaps{};
  std::size_t found = 0;
  while (!text.empty()) {
    const std::size_t gap = separator_length(text);
    if (gap > 0) {
      gaps[found] += text.front() == '"' ? 0 : 1;
    } else if (found < kBoardSide && parser.find_cell(text.substr(0, 1), 0)) {
      squares[found++] = text.front();
    } else if (parser.count_tokens(text.substr(0, 1), true) > 0) {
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

std::size_t common_indent(std::span<const Row> rows) {
  for (std::size_t indent = 0;; ++indent) {
    for (const Row& row : rows) {
      const char byte = row.line.content[indent];  // no row is blank, so none runs out
      if (byte != ' ' && byte != '\t' && byte != ',' && byte != ';') return indent;
    }
  }
}

void reject_row(const CaseLanguage& language, const Line& row, Record& record) {
  const StateParser& parser = language.parser;
  std::string_view rest = row.content;
  while (!rest.empty()) {
    const std::string_view token = parser.take_token(rest, parser.labels_are_characters());
    if (language.tally(token).others > 0) {
      return record.reject(row.number, parser.describe_token(token, 0));
    }
  }
  record.reject(row.number, fmt::format("expected a row of {} squares, found {}",
                                        language.model.grid->columns, quoted(row.content)));
}

void read_knights(const CaseLanguage& language, std::span<const Row> rows, Record& record) {
  const StateParser& parser = language.parser;
  std::array<char, kBoardSide * kBoardSide> board{};
  const Line* short_row = nullptr;
  const std::size_t indent = common_indent(rows);
  for (std::size_t row = 0; row < kBoardSide; ++row) {
    const RowSquares squares(&board[row * kBoardSide], kBoardSide);
    const std::string_view text = rows[row].line.content.substr(indent);
    std::optional<RowEnd> end = read_tight_row(parser, text, squares);
    if (!end) end = read_loose_row(parser, text, squares);
    if (!end) return reject_row(language, rows[row].line, record);
    if (end == RowEnd::cut_short && short_row == nullptr) short_row = &rows[row].line;
  }
  parser.parse_labels({board.data(), board.size()}, record.start);
  const LabelId hole = *language.model.hole;
  const std::size_t holes = std::ranges::count(record.start, hole, &Cell::label);
  if (holes > language.goal_counts[hole] && short_row != nullptr) {
    return record.reject(short_row->number,
                         fmt::format("the row {} is short, and the board already has a hole",
                                     quoted(short_row->content)));
  }
  for (std::size_t row = 0; holes == 0 && row < kBoardSide; ++row) {
    // With no other hole, a space before five squares is not stray: the row is too long.
    if (rows[row].line.content[indent] == ' ') return reject_row(language, rows[row].line, record);
  }
}

}  // namespace

void read_board(const CaseLanguage& language, std::span<const Row> rows, Record& record) {
  if (rows.size() != language.model.grid->rows) {
    return record.reject(record.line, fmt::format("this board has {} rows, not {}", rows.size(),
                                                  language.model.grid->rows));
  }
  for (const Row& row : rows) record.label_texts.push_back(row.line.content);
  std::string joined;
  for (const Row& row : rows) (joined += row.line.content) += '\n';
  if (language.syntax.shape == CaseShape::board) {
    read_knights(language, rows, record);
    auto fault =
        record.is_valid() ? language.parser.check_marks(joined, rows.size()) : std::nullopt;
    if (fault) record.reject(record.line, std::move(*fault));
    return;
  }
  for (const Row& row : rows) {
    if (row.form != Row::Form::whole) return reject_row(language, row.line, record);
  }
  if (auto fault = language.parser.parse_labels(joined, record.start)) {
    record.reject(record.line, std::move(*fault));
  }
}

}  // namespace strata::puzzles
