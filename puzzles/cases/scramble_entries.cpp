#include <utility>
#include <vector>

#include "puzzles/cases/record_forms.hpp"
#include "puzzles/definitions/scramble.hpp"
#include "puzzles/definitions/tws/tws_lines.hpp"

namespace strata::puzzles {

bool read_entry(const CaseLanguage& language, const Line& first, LineCursor& cursor,
                Record& record) {
  std::vector<std::string_view> lines{first.text};
  while (!ends_scramble(lines.back())) {
    const std::optional<Line> line = cursor.next_or_blank();
    if (!line && cursor.ending() != Ending::file) return false;
    if (!line) break;
    if (starts_scramble(line->text)) {
      cursor.move_before(*line);
      break;
    }
    lines.push_back(line->text);
  }
  if (auto fault = read_scramble(language.model, *language.syntax.scrambles, lines, record.start)) {
    record.reject(first.number + fault->line, std::move(fault->cause));
  } else if (std::string_view opening = first.content; take_word(opening) == "ScrambleAlg") {
    record.scramble_moves = 0;
    for (const std::string_view line : std::span(lines).subspan(1))
      record.scramble_moves += static_cast<std::uint32_t>(language.sequences.tally(line).moves);
  }
  return true;
}

std::optional<LineCursor> end_of_unknown_entry(const Line& first, const LineCursor& cursor) {
  constexpr int kMostLines = 64;
  std::string_view rest = first.content;
  if (take_word(rest) < "A") return cursor;
  LineCursor ahead = cursor;
  for (int lines = 0; lines < kMostLines; ++lines) {
    const std::optional<Line> line = ahead.next();
    if (!line && cursor.ending() == Ending::more) return std::nullopt;
    if (!line || starts_scramble(line->text)) break;
    if (ends_scramble(line->text)) return ahead;
  }
  return cursor;
}

bool skip_unknown_entry(const Line& first, LineCursor& cursor, Record& record) {
  std::string_view rest = first.content;
  const std::string_view word = take_word(rest);
  if (word == "End") {
    record.reject(first.number, "this End closes no entry", Record::Kind::stray);
    return true;
  }
  const KsolveKeyword* keyword = find_ksolve_keyword(word);
  const bool is_one_line = keyword != nullptr && !keyword->opens_block;
  const std::optional<LineCursor> end = is_one_line ? cursor : end_of_unknown_entry(first, cursor);
  if (!end) return false;
  if (keyword != nullptr) {
    cursor = *end;
    record.reject(first.number, keyword->message(),
                  keyword->changes_answers ? Record::Kind::stray : Record::Kind::ignored);
    return true;
  }
  if (end->position() == cursor.position()) return true;
  cursor = *end;
  record.reject(
      first.number,
      "expected Scramble, ScrambleState, StartState, ScrambleAlg or CPOS, found " + quoted(word));
  return true;
}

}  // namespace strata::puzzles
