#include "puzzles/cases/header.hpp"

#include "puzzles/cases/named_cases.hpp"
#include "puzzles/cases/rows_ahead.hpp"
#include "puzzles/cases/scramble_entries.hpp"
#include "puzzles/cases/titles.hpp"
#include "puzzles/definitions/scramble.hpp"
#include "puzzles/definitions/tws/ksolve_keywords.hpp"

namespace strata::puzzles {
namespace {

/// A file with more is not a file of these cases, and its lines are invalid.
constexpr std::uint64_t kMostTitles = 100;

/// Whether a line with one number is a count. `after` has passed it.
std::optional<bool> is_count(const CaseLanguage& language, const Line& line, std::uint64_t number,
                             const LineCursor& after) {
  const LabelTally tally = language.tally(line.content);
  const std::size_t digits = tally.tokens();
  if (language.syntax.shape == CaseShape::wrapped && digits == 1) {
    LineCursor ahead = after;
    const std::optional<Line> next = ahead.next();
    if (!next && after.ending() != Ending::file) return std::nullopt;
    return !next || language.parser.count_tokens(next->content, true) > 1;
  }
  const std::size_t columns = language.has_grids ? language.model.grid->columns : 0;
  if (columns > 0 && digits + 1 >= columns && digits <= columns + 1) {
    if (digits > std::to_string(number).size()) return false;  // a count has no zero in front
    RowsAhead rows(language);
    rows.start(line, after);
    const std::span<const Row> first = rows.rows(2);
    if (!first.empty() && first[0].form != Row::Form::no_row &&
        (first.size() == 2 || after.ending() != Ending::file)) {
      return rows.starts_with_count(number);
    }
  }
  // The zeros of a round number are not so many holes.
  const std::size_t labels = tally.labels - tally.holes + (tally.holes > 0 ? 1 : 0);
  if (digits == language.parser.places() && tally.others == 0 && tally.holes <= 1) return false;
  return 2 * labels < language.parser.places() || (language.syntax.is_counted && digits <= 7);
}

bool is_title(const CaseLanguage& language, const Line& line) {
  // A row or a board of blocks in small letters can look like prose.
  const std::optional<Row> row = language.has_grids ? row_of(language, line) : std::nullopt;
  if (row && row->form == Row::Form::whole) return false;
  Record record;
  language.read_line(line, record);
  if (record.is_valid()) return false;
  record.reset(line.number);
  const Line rest = read_named_line(language, line, record);
  if (record.is_valid()) return false;
  if (is_csv_header(language, line.content)) return true;
  if (language.resembles_case(line.content)) return false;
  if (language.syntax.has_ids == true && language.resembles_case(rest.content)) return false;
  return is_prose_title(language, line.content);
}

/// What stands above a board is its name or its size. `after` has passed the line.
std::optional<bool> belongs_to_board(const CaseLanguage& language, const Line& line,
                                     const LineCursor& after) {
  const bool is_size = !language.syntax.is_counted && language.is_size(line.content);
  if (is_size || (language.has_grids && language.syntax.has_ids == true)) {
    return is_above_row(language, after);
  }
  return false;
}

std::optional<bool> starts_entry(const Line& line, const LineCursor& after) {
  std::string_view rest = line.content;
  if (starts_scramble(line.text) || find_ksolve_keyword(take_word(rest)) != nullptr) return true;
  const std::optional<LineCursor> end = end_of_unknown_entry(line, after);
  if (!end) return std::nullopt;
  return end->position() != after.position();
}

/// Whether the line is part of the header, which then holds it. Nothing if more text must tell.
std::optional<bool> take_header_line(const CaseLanguage& language, const Line& line,
                                     const LineCursor& after, FileHeader& header) {
  const std::optional<bool> is_board = belongs_to_board(language, line, after);
  if (!is_board) return std::nullopt;
  if (*is_board) return false;
  if (language.is_heading(line)) return true;
  if (header.count || header.titles == kMostTitles) return false;
  if (const std::optional<std::uint64_t> number = lone_number(line.content, 12)) {
    const std::optional<bool> counts = is_count(language, line, *number, after);
    if (counts == true) {
      header.count = number;
      header.count_line = line.number;
    }
    return counts;
  }
  if (!is_title(language, line)) return false;
  if (language.syntax.scrambles) {
    const std::optional<bool> is_entry = starts_entry(line, after);
    if (!is_entry) return std::nullopt;
    if (*is_entry) return false;
  }
  if (header.titles++ == 0) {
    header.title_text = line.content;
    header.title.reset(line.number);
    language.read_line(line, header.title);
  }
  return true;
}

}  // namespace

std::optional<FileHeader> read_header(const CaseLanguage& language, LineCursor& cursor) {
  const CaseSyntax& syntax = language.syntax;
  FileHeader header;
  std::optional<Line> line = cursor.next();
  LineCursor ahead = cursor;
  if (line) cursor.move_before(*line);

  for (; line; line = ahead.next()) {
    const std::optional<bool> is_taken = take_header_line(language, *line, ahead, header);
    if (!is_taken) return std::nullopt;
    if (!*is_taken) break;
  }
  if (!line && cursor.ending() != Ending::file) return std::nullopt;

  cursor = ahead;
  if (!line) return header;
  cursor.move_before(*line);
  if (language.is_size(line->content)) line = ahead.next().value_or(*line);
  if (!language.has_grids) return header;
  if (const std::optional<Row> row = row_of(language, *line)) {
    const bool has_count = header.count || syntax.is_counted;
    header.expects_boards = syntax.shape == CaseShape::board
                                ? row->form != Row::Form::no_row || has_count
                                : row->form == Row::Form::whole;
  }
  return header;
}

}  // namespace strata::puzzles
