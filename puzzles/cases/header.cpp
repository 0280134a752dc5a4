#include "puzzles/cases/header.hpp"

#include <algorithm>
#include <bitset>
#include <cstddef>
#include <string>
#include <vector>

#include "puzzles/cases/record_forms.hpp"
#include "puzzles/cases/rows_ahead.hpp"
#include "puzzles/definitions/scramble.hpp"
#include "puzzles/definitions/source_text.hpp"
#include "puzzles/definitions/tws/tws_lines.hpp"
#include "puzzles/notation/characters.hpp"

namespace strata::puzzles {
namespace {

/// Any byte outside ASCII is taken to be part of a letter.
bool is_letter_byte(char byte) { return is_ascii_letter(byte) || (byte & 0x80) != 0; }

/// `a,b,c,...`, in which a letter may happen to be a move.
bool are_column_letters(const std::vector<std::string_view>& fields) {
  for (std::size_t column = 0; column < fields.size(); ++column) {
    if (fields[column].size() != 1 || (fields[column][0] | ' ') != static_cast<int>('a' + column)) {
      return false;
    }
  }
  return true;
}

/// Too many letters of too few kinds to be a language.
bool has_only_colours(std::string_view text) {
  constexpr std::size_t kFewestLetters = 16;
  constexpr std::size_t kMostColours = 6;
  std::bitset<256> kinds;
  std::size_t letters = 0;
  for (const char byte : text) {
    if (!is_letter_byte(byte)) continue;
    kinds.set(static_cast<unsigned char>(byte));
    ++letters;
  }
  return letters >= kFewestLetters && kinds.count() <= kMostColours;
}

bool is_prose_word(const CaseLanguage& language, std::string_view word) {
  const auto are_letters = [](char a, char b) { return is_letter_byte(a) && is_letter_byte(b); };
  return std::ranges::adjacent_find(word, are_letters) != word.end() && !language.is_label(word) &&
         language.sequences.tally(word).others > 0;
}

/// Commas, semicolons or tabs between fields that begin with a letter, and are no labels or moves.
bool is_csv_header(const CaseLanguage& language, std::string_view text) {
  std::vector<std::string_view> fields;
  for (std::string_view field : split_words(text, ",;\t")) {
    take_while(field, [](char each) { return each == ' ' || each == '"'; });
    field = field.substr(0, field.find_last_not_of(" \"") + 1);
    if (field.empty()) continue;  // as above the index that pandas writes
    if (!is_letter_byte(field.front())) return false;
    fields.push_back(field);
  }
  if (fields.size() < 2) return false;
  const auto is_label = [&](std::string_view field) {
    return std::ranges::count(language.model.labels, field, &Label::name) > 0;
  };
  const auto is_part_of_case = [&](std::string_view field) {
    const MoveTally words = language.sequences.tally(field);
    return is_label(field) || field.back() == '\'' || words.is_mostly_moves() ||
           (words.others == 0 && words.moves + words.lookalikes > 1) ||
           (field.size() >= language.parser.places() && language.resembles_case(field));
  };
  return std::ranges::none_of(fields, is_part_of_case) ||
         (are_column_letters(fields) && std::ranges::none_of(fields, is_label));
}

/// Words rather than numbers, moves or colours; or the rule under a title. To skip a case would
/// shift every later answer, so a line must show that it is a title.
bool is_prose_title(const CaseLanguage& language, std::string_view text) {
  if (text.find_first_not_of("=-~+|: \t") == std::string_view::npos) return true;
  if (has_only_colours(text)) return false;
  std::string storage;
  text = language.parser.plain_text(text, storage);
  text = text.substr(0, text.find(" //"));
  std::size_t prose = 0;
  std::size_t numbers = 0;
  std::size_t others = 0;
  for (std::string_view word; !(word = take_word(text)).empty();) {
    if (is_prose_word(language, word)) {
      ++prose;
    } else if (std::ranges::any_of(word, is_letter_byte)) {
      ++others;
    } else if (std::ranges::any_of(word, is_ascii_digit)) {
      ++numbers;
    }
  }
  // As in `Week 3, 2024`.
  constexpr std::size_t kMostForEachWord = 2;
  return prose > 0 && numbers + others <= kMostForEachWord * prose &&
         (numbers <= kMostForEachWord || numbers < language.parser.places());
}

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
