#include "puzzles/cases/lines.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

#include "puzzles/model/state_text.hpp"
#include "puzzles/text/find_byte.hpp"
#include "puzzles/text/number.hpp"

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

bool is_wrapping(std::string_view text) {
  return text.starts_with("```") || (text.size() == 5 && text.starts_with("sep="));
}

bool starts_with_cell_error(std::string_view text) {
  constexpr std::array<std::string_view, 7> kErrors{"#N/A",   "#REF!", "#DIV/0!", "#VALUE!",
                                                    "#NAME?", "#NUM!", "#NULL!"};
  return std::ranges::any_of(kErrors, [&](auto error) { return text.starts_with(error); });
}

std::optional<Line> LineCursor::next_or_blank() {
  const std::string_view left = rest();
  const char* const comment = find_byte<'\n', '\r', '#'>(left.begin(), left.end());
  const bool has_comment = comment != left.end() && *comment == '#';
  const char* const end = has_comment ? find_byte<'\n', '\r'>(comment, left.end()) : comment;
  if (left.empty() || (end == left.end() && ending_ != Ending::file)) return std::nullopt;

  // Files that were joined together have a mark where each of them began.
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  const auto* const begin =
      left.begin() + (left.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
  Line line{.text = {begin, end}, .content = {begin, comment}, .begin = position_};
  if (has_comment && starts_with_cell_error({comment, end})) line.content = line.text;
  skip(std::min<std::size_t>(end - left.begin() + 1, left.size()), 1);
  line.number = lines_passed_;
  line.end = position_;
  return line;
}

std::optional<Line> LineCursor::next() {
  for (bool follows_blank = false;;) {
    std::optional<Line> line = next_or_blank();
    if (line && (is_blank(line->content) || is_wrapping(line->content))) {
      follows_blank |= line->content.size() == line->text.size();
      continue;
    }
    if (line) line->follows_blank = follows_blank;
    return line;
  }
}

void LineCursor::skip(std::size_t bytes, std::uint64_t lines) {
  move_to(position_ + bytes, lines_passed_ + lines);
  if (bytes > 0 && text_[position_ - 1] == '\r' && rest().starts_with('\n')) ++position_;
}

bool is_blank(std::string_view text) {
  while (!text.empty()) {
    // Old editors end a page with a form feed, and a file with Ctrl-Z.
    const bool is_relic = text.front() == '\f' || text.front() == '\x1A';
    const std::size_t length = is_relic ? 1 : separator_length(text);
    if (length == 0) return false;
    text.remove_prefix(length);
  }
  return true;
}

std::optional<std::uint64_t> lone_number(std::string_view text, std::size_t most_digits) {
  const std::string_view word = take_word(text);
  if (word.empty() || word.size() > most_digits || !is_blank(text)) return std::nullopt;
  return parse_integer<std::uint64_t>(word);
}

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
