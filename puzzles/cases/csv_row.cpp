#include "puzzles/cases/csv_row.hpp"

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace strata::puzzles {
namespace {

void skip_field_spaces(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
}

/// `rest` starts after the opening quote, and is left after the closing one.
CsvSplit take_quoted_field(std::string_view& rest, LineCursor& cursor, std::string& field) {
  // Past this, the quote is taken for one that was never closed.
  constexpr std::size_t kMostLinesInField = 100;
  for (std::size_t lines = 1; lines <= kMostLinesInField;) {
    const std::size_t quote = rest.find('"');
    field += rest.substr(0, quote);
    if (quote == std::string_view::npos) {
      const std::optional<Line> next = cursor.next_or_blank();
      if (!next)
        return cursor.ending() == Ending::file ? CsvSplit::bad_quotes : CsvSplit::must_wait;
      field += '\n';
      rest = next->text;
      ++lines;
      continue;
    }
    rest.remove_prefix(quote + 1);
    if (!rest.starts_with('"')) return CsvSplit::whole;
    field += '"';
    rest.remove_prefix(1);
  }
  return CsvSplit::bad_quotes;
}

}  // namespace

bool is_csv_comment(const Line& line) {
  std::string_view text = line.text;
  skip_field_spaces(text);
  return text.starts_with('#') && !starts_with_cell_error(text);
}

std::optional<Line> next_csv_line(LineCursor& cursor, bool takes_comments) {
  for (;;) {
    const std::optional<Line> line = cursor.next_or_blank();
    if (!line) return line;
    const bool is_empty =
        is_blank(line->text) || line->text.find_first_not_of("\",;\t ") == std::string_view::npos;
    if (!is_empty && !is_wrapping(line->text) && (takes_comments || !is_csv_comment(*line))) {
      return line;
    }
  }
}

CsvSplit split_csv_row(const Line& first, LineCursor& cursor, char delimiter,
                       std::vector<std::string>& fields) {
  fields.clear();
  LineCursor ahead = cursor;
  for (std::string_view rest = first.text;; rest.remove_prefix(1)) {
    std::string& field = fields.emplace_back();
    skip_field_spaces(rest);
    if (rest.starts_with('"')) {
      rest.remove_prefix(1);
      const CsvSplit split = take_quoted_field(rest, ahead, field);
      if (split != CsvSplit::whole) return split;
      skip_field_spaces(rest);
      if (!rest.empty() && rest.front() != delimiter) return CsvSplit::bad_quotes;
    } else {
      const std::string_view text = rest.substr(0, rest.find(delimiter));
      field = text.substr(0, text.find_last_not_of(' ') + 1);
      rest.remove_prefix(text.size());
    }
    if (rest.empty()) break;
  }
  cursor = ahead;
  return CsvSplit::whole;
}

}  // namespace strata::puzzles
