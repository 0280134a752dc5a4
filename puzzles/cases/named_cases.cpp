#include <algorithm>
#include <vector>

#include "puzzles/cases/record_forms.hpp"
#include "puzzles/cases/rows_ahead.hpp"

namespace strata::puzzles {
namespace {

std::string_view trimmed_name(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t:,;") + 1);
}

/// Takes the name up to one of `ends`, or between quotes as CSV writes them.
Line take_id(Line line, std::string_view ends, Record& record) {
  std::string_view rest = line.text.substr(line.text.find_first_not_of(' '));
  std::size_t end = std::min({rest.find_first_of(ends), rest.find("\xC2\xA0"), rest.size()});
  record.id_text = trimmed_name(rest.substr(0, end));
  record.id = record.id_text;
  if (rest.front() == '"') {
    record.id.clear();
    for (end = 1; end < rest.size(); ++end) {
      if (rest[end] == '"') {
        ++end;
        if (!rest.substr(end).starts_with('"')) break;
      }
      record.id += rest[end];
    }
    record.id_text = rest.substr(1, record.id.size());
  }
  rest.remove_prefix(end);
  if (!rest.empty() && ends.find(rest.front()) != std::string_view::npos) rest.remove_prefix(1);
  line.content = line.content.size() < line.text.size() ? rest.substr(0, rest.find('#')) : rest;
  line.text = rest;
  return line;
}

}  // namespace

Line read_named_line(const CaseLanguage& language, const Line& line, Record& record) {
  const Line rest = take_id(line, " \t,;", record);
  language.read_line(rest, record);
  if (record.is_valid()) {
    const bool is_plain = !record.id.empty() && std::ranges::all_of(record.id, is_plain_in_id);
    if (!is_plain || language.syntax.scrambles) record.label_texts.clear();
  } else if (!language.resembles_case(record.id)) {
    // A name of several words, as in `Case 7: 3 1 2` or a cell of a spreadsheet.
    Record other{.line = record.line};
    language.read_line(take_id(line, ":\t,;", other), other);
    other.label_texts.clear();
    if (other.is_valid()) record = std::move(other);
  }
  return rest;
}

bool read_named_case(const CaseLanguage& language, const Line& first, LineCursor& cursor,
                     Record& record, bool is_target) {
  const Line rest = read_named_line(language, first, record);
  if (record.is_valid() || !language.has_grids) return true;
  std::vector<Row> rows;
  std::optional<Row> top = is_target ? row_of(language, first) : std::nullopt;
  if (!top || top->form != Row::Form::whole) top = row_of(language, rest);
  if (top && top->form == Row::Form::whole) {
    rows.push_back(*top);
  } else {
    const std::optional<bool> is_name = is_above_row(language, cursor);
    if (is_name != true) return is_name.has_value();
    record.id = trimmed_name(heading_text(first));
  }
  const Grid& grid = *language.model.grid;
  while (rows.size() < grid.rows) {
    const std::optional<Line> line = cursor.next();
    if (!line && cursor.ending() != Ending::file) return false;
    const std::optional<Row> row = line ? row_of(language, *line) : std::nullopt;
    // The next board's name, or its first row with the name, ends this one.
    if (!row || row->form == Row::Form::no_row || (line->follows_blank && !rows.empty()) ||
        language.tally(line->content).tokens() > grid.columns) {
      if (line) cursor.move_before(*line);
      break;
    }
    rows.push_back(*row);
  }
  record.kind = Record::Kind::state;
  read_board(language, rows, record);
  record.label_texts.clear();
  return true;
}

}  // namespace strata::puzzles
