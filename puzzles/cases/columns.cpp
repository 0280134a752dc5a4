#include "puzzles/cases/columns.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "puzzles/cases/lines.hpp"
#include "puzzles/model/input_error.hpp"

namespace strata::puzzles {
namespace {

/// The rarest in a field's own text comes first.
constexpr std::string_view kDelimiters = "\t;,";
/// The header, or the first case, is looked for in so many lines.
constexpr std::size_t kMostLinesAboveRows = 20;

void skip_as_title(const Line& line, FileHeader& header) {
  if (header.titles++ > 0) return;
  header.title_text = line.text;
  header.title.reject(line.number, "its columns hold no case");
}

/// The first of the columns that this header lacks, or null.
const Column* find_columns(const std::vector<Column>& columns, std::vector<std::string> names,
                           ColumnPlan& plan) {
  // NumPy writes its header as a comment.
  if (names[0].starts_with("# ")) names[0].erase(0, 2);
  plan.width = names.size();
  for (const Column& column : columns) {
    const auto name = std::ranges::find(names, column.name);
    if (!column.name.empty() && name == names.end()) return &column;
    plan.fields.push_back(column.name.empty() ? column.index
                                              : static_cast<std::size_t>(name - names.begin()));
  }
  return nullptr;
}

void refuse_repeated_names(const std::vector<Column>& columns,
                           const std::vector<std::string>& names, const std::string& file,
                           const Line& line) {
  for (const Column& column : columns) {
    if (column.name.empty() || std::ranges::count(names, column.name) < 2) continue;
    throw InputError(file, line.number,
                     fmt::format("several columns are named {}: give the number of the right one",
                                 quoted(column.name)));
  }
}

/// The line that is most like a header, for the message if none has all the names.
struct NearestHeader {
  std::uint64_t line = 0;
  std::vector<std::string> names;
  const Column* lacking = nullptr;

  [[noreturn]] void refuse(const std::string& file) {
    for (std::string& name : names) name = quoted(name);
    throw InputError(file, line,
                     fmt::format("there is no column {}: the header has {}", quoted(lacking->name),
                                 fmt::join(names, ", ")));
  }
};

std::optional<FileHeader> find_named_header(const std::vector<Column>& columns,
                                            const std::string& file, LineCursor& cursor) {
  FileHeader header;
  NearestHeader nearest;
  std::vector<std::string> names;
  LineCursor ahead = cursor;
  for (std::size_t lines = 0; lines < kMostLinesAboveRows;) {
    const std::optional<Line> line = next_csv_line(ahead, true);
    if (!line && cursor.ending() != Ending::file) return std::nullopt;
    if (!line) break;
    const bool is_comment = is_csv_comment(*line);
    for (const char delimiter : kDelimiters) {
      LineCursor after = ahead;
      const CsvSplit split = split_csv_row(*line, after, delimiter, names);
      if (split == CsvSplit::must_wait) return std::nullopt;
      if (split != CsvSplit::whole) continue;
      header.columns = {delimiter};
      const Column* lacking = find_columns(columns, names, header.columns);
      if (lacking == nullptr) {
        refuse_repeated_names(columns, names, file, *line);
        cursor = after;
        return header;
      }
      const bool is_nearer = names.size() > nearest.names.size() && !is_comment;
      if (is_nearer) nearest = {line->number, names, lacking};
    }
    if (!is_comment) skip_as_title(*line, header);
    lines += is_comment ? 0 : 1;
  }
  if (nearest.lacking != nullptr) nearest.refuse(file);
  cursor = ahead;
  return header;
}

/// One line, read with the delimiter that suits it best.
struct TrialRow {
  char delimiter = ',';
  std::vector<std::string> fields;
  /// Empty if it lacks a column.
  std::string case_text;
  bool is_valid = false;
};

std::optional<TrialRow> try_delimiters(const CaseLanguage& language, ColumnPlan plan,
                                       const Line& line, const LineCursor& after) {
  ColumnReader reader(language);
  TrialRow best;
  for (const char delimiter : kDelimiters) {
    if (delimiter != ',' && line.text.find(delimiter) == std::string_view::npos) continue;
    plan.delimiter = delimiter;
    LineCursor ahead = after;
    Record record;
    if (!reader.read(plan, line, ahead, record)) return std::nullopt;
    const bool is_better = best.case_text.empty() && (!reader.case_text().empty() ||
                                                      reader.fields().size() > best.fields.size());
    if (record.is_valid() || is_better) {
      best = {delimiter, reader.fields(), reader.case_text(), record.is_valid()};
    }
    if (best.is_valid) break;
  }
  return best;
}

/// A row with a number in it is data. Otherwise the rule is that of any other file.
bool is_csv_title(const CaseLanguage& language, const Line& line, const TrialRow& row) {
  const auto is_number = [](const std::string& field) {
    return field.find_first_of("0123456789") == 0;
  };
  if (row.is_valid || std::ranges::any_of(row.fields, is_number)) return false;
  const std::string text = row.case_text.empty()
                               ? std::string(line.text)
                               : (language.syntax.has_ids == true ? "id," : "") + row.case_text;
  LineCursor cursor(text, Ending::file);
  read_header(language, cursor);
  return cursor.rest().empty();
}

std::optional<FileHeader> find_first_row(const CaseLanguage& language, LineCursor& cursor) {
  FileHeader header;
  ColumnPlan& plan = header.columns;
  for (const Column& column : language.syntax.columns) plan.fields.push_back(column.index);
  TrialRow above;
  for (LineCursor ahead = cursor;;) {
    const std::optional<Line> line = next_csv_line(ahead);
    if (!line && cursor.ending() != Ending::file) return std::nullopt;
    if (!line) {
      cursor = ahead;
      return header;
    }
    std::optional<TrialRow> row = try_delimiters(language, plan, *line, ahead);
    if (!row) return std::nullopt;
    if (header.titles < kMostLinesAboveRows && is_csv_title(language, *line, *row)) {
      skip_as_title(*line, header);
      above = std::move(*row);
      continue;
    }
    plan.delimiter = row->is_valid || above.case_text.empty() ? row->delimiter : above.delimiter;
    if (above.delimiter == plan.delimiter && above.fields.size() >= row->fields.size()) {
      plan.width = above.fields.size();
    }
    cursor.move_before(*line);
    return header;
  }
}

/// Joins a field's lines, of which a `//` comment must end with its own.
void append_on_one_line(std::string_view field, std::string& text) {
  for (std::size_t end = 0; (end = field.find('\n')) != std::string_view::npos;) {
    (text += field.substr(0, std::min(end, field.find("//")))) += ' ';
    field.remove_prefix(end + 1);
  }
  text += field;
}

}  // namespace

std::optional<FileHeader> read_csv_header(const CaseLanguage& language, const std::string& file,
                                          LineCursor& cursor) {
  const std::vector<Column>& columns = language.syntax.columns;
  const auto has_name = [](const Column& column) { return !column.name.empty(); };
  return std::ranges::any_of(columns, has_name) ? find_named_header(columns, file, cursor)
                                                : find_first_row(language, cursor);
}

bool ColumnReader::rows_hold_pairs() const {
  const CaseSyntax& syntax = language_.syntax;
  const std::size_t count = syntax.columns.size() - (syntax.has_ids == true ? 1 : 0);
  const std::size_t places = language_.parser.places();
  return syntax.has_pairs && count != places && (count == 2 || count == 2 * places);
}

void ColumnReader::join_fields(const ColumnPlan& plan) {
  const auto own = std::span(plan.fields).subspan(language_.syntax.has_ids == true ? 1 : 0);
  for (std::size_t index = 0; index < own.size(); ++index) {
    const std::string& field = fields_[own[index]];
    if (2 * index == own.size() && rows_hold_pairs()) text_ += " ->";
    if (!text_.empty() && !field.empty()) text_ += ' ';
    append_on_one_line(field, text_);
  }
}

bool ColumnReader::read(const ColumnPlan& plan, const Line& first, LineCursor& cursor,
                        Record& record) {
  text_.clear();
  const CsvSplit split = split_csv_row(first, cursor, plan.delimiter, fields_);
  if (split == CsvSplit::must_wait) return false;
  if (split == CsvSplit::bad_quotes) {
    record.reject(first.number,
                  fmt::format("the quotes round field {} do not close at its end", fields_.size()));
    return true;
  }
  if (language_.syntax.has_ids == true && plan.fields[0] < fields_.size()) {
    record.id = fields_[plan.fields[0]];
  }
  while (fields_.size() > plan.width && fields_.back().empty()) fields_.pop_back();
  if (const std::size_t needed = std::ranges::max(plan.fields) + 1; fields_.size() < needed) {
    record.reject(first.number,
                  fmt::format("there is no column {}: this row has {}", needed, fields_.size()));
  } else if (fields_.size() > plan.width) {
    record.reject(first.number,
                  fmt::format("this row has {} fields, and the header {}: a field that holds a "
                              "delimiter needs quotes",
                              fields_.size(), plan.width));
  } else if (join_fields(plan); is_blank(text_)) {
    record.reject(first.number, "the columns of the case are empty");
  } else {
    language_.read_line({.text = text_, .content = text_, .number = first.number}, record);
    record.label_texts.clear();
  }
  return true;
}

}  // namespace strata::puzzles
