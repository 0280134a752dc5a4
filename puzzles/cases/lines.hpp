// The lines of a text that may be only the start of its file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace strata::puzzles {

/// What comes after the text.
enum class Ending : std::uint8_t {
  more,
  /// More may come, but the writer has stopped for now and may be waiting for an answer.
  pause,
  file
};

struct Line {
  /// Without its line end or a byte order mark.
  std::string_view text;
  /// Also without its comment.
  std::string_view content;
  /// From 1 at the start of the text.
  std::uint64_t number = 0;
  /// Where it starts, and where the next line does.
  std::size_t begin = 0;
  std::size_t end = 0;
  /// A line with only a comment is not blank in this sense.
  bool follows_blank = false;
};

/// LF, CRLF and CR all end a line. Copy a cursor to look ahead.
class LineCursor {
 public:
  LineCursor(std::string_view text, Ending ending) : text_(text), ending_(ending) {}

  /// The next line, blank or not. Empty if the text holds no more whole lines.
  std::optional<Line> next_or_blank();
  /// The next line that holds more than separators and a comment.
  std::optional<Line> next();

  void move_before(const Line& line) { move_to(line.begin, line.number - 1); }
  void move_after(const Line& line) { move_to(line.end, line.number); }
  /// Passes over whole lines that were read some other way.
  void skip(std::size_t bytes, std::uint64_t lines);

  std::string_view text() const { return text_; }
  std::string_view rest() const { return text_.substr(position_); }
  std::size_t position() const { return position_; }
  std::uint64_t lines_passed() const { return lines_passed_; }
  Ending ending() const { return ending_; }

 private:
  void move_to(std::size_t position, std::uint64_t lines_passed) {
    position_ = position;
    lines_passed_ = lines_passed;
  }

  std::string_view text_;
  Ending ending_;
  std::size_t position_ = 0;
  std::uint64_t lines_passed_ = 0;
};

/// Markdown's fence, or a spreadsheet's note of its separator.
bool is_wrapping(std::string_view text);

/// A spreadsheet's `#REF!` has taken a label's place. As a comment it could hide a whole case.
bool starts_with_cell_error(std::string_view text);

/// Nothing but separators, as in a spreadsheet's empty row.
bool is_blank(std::string_view text);

/// The line's one word, if that is a whole number of at most so many digits.
std::optional<std::uint64_t> lone_number(std::string_view text, std::size_t most_digits);

// The rows and fields of a CSV file.

/// Only a `#` that starts a line starts a comment: in a field it is text.
bool is_csv_comment(const Line& line);

/// The first line of the next row that holds anything.
std::optional<Line> next_csv_line(LineCursor& cursor, bool takes_comments = false);

enum class CsvSplit : std::uint8_t { whole, bad_quotes, must_wait };

/// Splits the row that `first` starts, which the cursor has passed. A quoted field may hold line
/// ends, and the cursor passes those of a whole row.
CsvSplit split_csv_row(const Line& first, LineCursor& cursor, char delimiter,
                       std::vector<std::string>& fields);

}  // namespace strata::puzzles
