#include "tools/batch/answer_records.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include <fmt/format.h>

#include "puzzles/cases/lines.hpp"
#include "puzzles/definitions/kpuzzle/json_tree.hpp"
#include "puzzles/definitions/limits.hpp"
#include "puzzles/notation/characters.hpp"

namespace strata::batch {

using namespace puzzles;

namespace {

/// Null for a field that says nothing of the answer.
std::string* field_named(std::string_view name, AnswerRecord& record) {
  constexpr std::array<std::pair<std::string_view, std::string AnswerRecord::*>, 7> kFields{
      {{"case", &AnswerRecord::number},
       {"status", &AnswerRecord::status},
       {"distance", &AnswerRecord::distance},
       {"at_least", &AnswerRecord::at_least},
       {"at_most", &AnswerRecord::at_most},
       {"moves", &AnswerRecord::moves},
       {"solutions", &AnswerRecord::solutions}}};
  for (const auto& [known, field] : kFields) {
    if (name == known) return &(record.*field);
  }
  return name == "id" ? &record.id.emplace() : nullptr;
}

bool split_answer_row(std::string_view line, char delimiter, std::vector<std::string>& fields) {
  LineCursor no_more({}, Ending::file);
  return split_csv_row({.text = line}, no_more, delimiter, fields) == CsvSplit::whole;
}

std::string json_field_text(const JsonValue& value) {
  if (value.kind == JsonValue::Kind::number) return std::to_string(value.number);
  if (value.kind == JsonValue::Kind::null) return {};
  if (value.kind == JsonValue::Kind::other && !value.text.empty()) return value.text;
  if (value.kind != JsonValue::Kind::list) return value.as_text();
  if (value.children.empty()) return "[]";
  std::string text;
  for (const JsonValue& move : value.children) (text += move.as_text()) += ' ';
  return text;
}

}  // namespace

std::optional<AnswerHeader> read_answer_header(std::string_view line) {
  const auto holds_answer = [](const std::string& name) {
    return name == "status" || name == "distance" || name == "moves";
  };
  for (const char delimiter : {',', ';', '\t'}) {
    AnswerHeader header{delimiter};
    if (!split_answer_row(line, delimiter, header.names)) continue;
    for (std::string& name : header.names) name = in_lower_case(name);
    if (std::ranges::any_of(header.names, holds_answer)) return header;
  }
  return std::nullopt;
}

AnswerRecord read_csv_answer(std::string_view line, const AnswerHeader& header) {
  AnswerRecord record;
  thread_local std::vector<std::string> cells;
  if (!split_answer_row(line, header.delimiter, cells)) {
    record.fault = fmt::format("the quotes round field {} do not close at its end", cells.size());
  }
  while (cells.size() > header.names.size() && cells.back().empty()) cells.pop_back();
  if (cells.size() > header.names.size()) {
    record.fault =
        fmt::format("this row has {} fields, and the header {}", cells.size(), header.names.size());
  }
  for (std::size_t column = 0; column < std::min(cells.size(), header.names.size()); ++column) {
    std::string* field = field_named(header.names[column], record);
    if (field == nullptr) continue;
    std::string_view cell = cells[column];
    // `solve` puts an apostrophe before what a spreadsheet would run.
    if (cell.size() > 1 && cell[0] == '\'' && is_one_of(cell[1], "=+-@")) cell.remove_prefix(1);
    // pandas makes floats of a column of numbers that has gaps.
    const bool is_float =
        cell.ends_with(".0") && cell.find_first_not_of("0123456789") == cell.size() - 2;
    if (is_float && header.names[column] != "id") cell.remove_suffix(2);
    *field = cell;
  }
  return record;
}

AnswerRecord read_json_answer(std::string_view line) {
  AnswerRecord record;
  try {
    const auto object = JsonValue::parse(line);
    for (const JsonValue& member : object->as_object()) {
      if (std::string* field = field_named(member.key, record)) *field = json_field_text(member);
    }
  } catch (const LineFault& error) {
    record.fault = error.what();
  }
  return record;
}

}  // namespace strata::batch
