#include <optional>

#include "puzzles/cases/record_forms.hpp"

namespace strata::puzzles {
namespace {

/// Among pairs, a heading does what a blank line does.
std::optional<Line> next_pair_line(const CaseLanguage& language, LineCursor& cursor) {
  bool follows_heading = false;
  std::optional<Line> line = cursor.next();
  for (; line && language.is_heading(*line); line = cursor.next()) follows_heading = true;
  if (line) line->follows_blank |= follows_heading;
  return line;
}

/// How many states come next with no gap between them, up to `most`. Empty if that needs more text.
std::optional<std::size_t> count_adjacent_states(const CaseLanguage& language, LineCursor cursor,
                                                 std::size_t most) {
  for (std::size_t count = 0; count < most; ++count) {
    const std::optional<Line> line = next_pair_line(language, cursor);
    if (!line && cursor.ending() == Ending::more) return std::nullopt;
    if (!line || line->follows_blank || language.is_whole_pair(line->content) ||
        !language.resembles_case(line->content)) {
      return count;
    }
  }
  return most;
}

/// Words among the pairs were either added, or typed in place of a state. The number of states
/// that follow tells which, unless there are too many to wait for. Empty if that needs more text.
std::optional<bool> is_added_line(const CaseLanguage& language, const Line& line,
                                  const LineCursor& after, bool is_start) {
  constexpr std::size_t kMostStates = 1000;
  if (language.resembles_case(line.content)) return false;
  const std::optional<std::size_t> count = count_adjacent_states(language, after, kMostStates);
  if (!count) return std::nullopt;
  return *count > 0 && *count < kMostStates && (*count % 2 == 0) == is_start;
}

}  // namespace

bool read_target(const CaseLanguage& language, const Line& line, Record& record) {
  record.kind = Record::Kind::pair;
  // No judge has wildcards.
  return language.read_state(line.content, line, record.end, record) ||
         (language.syntax.has_pairs && language.read_open_end(line.content, record));
}

void join_pair(Record& start, Record& target) {
  start.label_texts.clear();
  if (!start.is_valid()) return;
  if (!target.is_valid()) return start.reject(target.line, target.fault);
  start.end.swap(target.kind == Record::Kind::pair ? target.end : target.start);
  start.has_open_end = target.has_open_end;
  start.kind = Record::Kind::pair;
}

bool read_line_pair(const CaseLanguage& language, const Line& first, LineCursor& cursor,
                    bool& blanks_end_pairs, Record& record) {
  if (language.is_whole_pair(first.content)) {
    language.read_line(first, record);
    return true;
  }
  record.kind = Record::Kind::pair;
  if (!language.read_state(first.content, first, record.start, record)) {
    const std::optional<bool> is_added = is_added_line(language, first, cursor, true);
    if (!is_added) return false;
    if (*is_added) {
      record.reject(first.number, quoted(first.content) + " is not part of a pair",
                    Record::Kind::stray);
      return true;
    }
  }
  const std::optional<Line> second = next_pair_line(language, cursor);
  if (!second && cursor.ending() != Ending::file) return false;
  bool is_alone = !second || language.is_whole_pair(second->content);
  if (!is_alone && second->follows_blank) {
    // Before that has been settled, two lines between gaps are a pair of their own.
    const auto adjacent = blanks_end_pairs ? 1 : count_adjacent_states(language, cursor, 2);
    if (!adjacent) return false;
    is_alone = adjacent == 1U;
  }
  if (is_alone) {
    cursor.move_after(first);
    if (record.is_valid()) record.reject(first.number, "this start has no target on the next line");
    return true;
  }
  if (record.is_valid() && !read_target(language, *second, record)) {
    const std::optional<bool> is_added = is_added_line(language, *second, cursor, false);
    if (!is_added) return false;
    if (*is_added) next_pair_line(language, cursor);
  }
  blanks_end_pairs |= !second->follows_blank;
  return true;
}

}  // namespace strata::puzzles
