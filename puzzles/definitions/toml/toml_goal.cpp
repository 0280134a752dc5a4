#include <algorithm>

#include "puzzles/definitions/limits.hpp"
#include "puzzles/definitions/source_text.hpp"
#include "puzzles/definitions/toml/toml_parts.hpp"
#include "puzzles/model/goals.hpp"
#include "puzzles/model/input_error.hpp"
#include "puzzles/model/state_text.hpp"
#include "puzzles/notation/characters.hpp"
#include "puzzles/text/utf8.hpp"

namespace strata::puzzles {
namespace {

struct GoalRow {
  std::size_t line = 0;
  std::vector<std::string_view> labels;
};

std::vector<std::string_view> split_characters(std::string_view word) {
  std::vector<std::string_view> characters;
  while (const std::size_t length = utf8_length(word)) {
    characters.push_back(word.substr(0, length));
    word.remove_prefix(length);
  }
  return characters;
}

/// One pair of brackets round labels, as against brackets that are labels: `[ ] [ ]`, `( a )`.
bool is_bracketed_list(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  text = text.substr(0, text.find_last_not_of(" \t\r\n,") + 1);
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (is_one_of(text[at], kOpeningBrackets)) ++depth;
    if (is_one_of(text[at], kClosingBrackets)) --depth;
    if ((depth <= 0) != (at + 1 == text.size())) return false;
  }
  const std::size_t label = text.find_first_not_of("[({})] \t\r\n");
  if (label == 0 || label == std::string_view::npos || text[label] == ',') return false;
  return is_one_of(text[label - 1], kOpeningBrackets) || text.find(',') != std::string_view::npos;
}

/// A list, or a list on each line, with its brackets turned into the ends of rows.
std::string without_list_brackets(std::string text) {
  if (is_bracketed_list(text) || std::ranges::all_of(split_words(text, "\n/"), is_bracketed_list)) {
    std::ranges::replace_if(
        text,
        [](char c) { return is_one_of(c, kOpeningBrackets) || is_one_of(c, kClosingBrackets); },
        '/');
  }
  return text;
}

std::vector<GoalRow> goal_rows(const toml::node& goal, std::string_view text) {
  const std::size_t last_line = goal.source().end.line;
  const std::vector<std::string_view> lines = split_at(text, "\n");
  std::vector<GoalRow> rows;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    // Counted from the end, because TOML drops a line break right after the opening quotes.
    const std::size_t line =
        last_line - std::min(lines.size() - 1 - index, last_line - line_of(goal));
    for (const std::string_view row : split_words(lines[index], "/")) {
      std::vector<std::string_view> words = split_words(row, " \t\r,;");
      if (!words.empty()) rows.push_back({line, std::move(words)});
      check_slot_count(rows.size(), line);
    }
  }
  if (std::ranges::all_of(rows, [](const GoalRow& row) { return row.labels.size() == 1; })) {
    for (GoalRow& row : rows) row.labels = split_characters(row.labels.front());
  }
  return rows;
}

/// A goal, or the list of pieces, as it is written.
struct Drawing {
  Grid grid;
  std::vector<std::string> labels;
};

/// These pieces have no twists, so `?:0` asks no more than `?` does, and `3:?` no more than `3`.
std::string_view without_open_twist(std::string_view label) {
  const bool has_one = label == "?:0" || (label.size() > 2 && label.ends_with(":?"));
  return label.substr(0, label.size() - (has_one ? 2 : 0));
}

Drawing read_drawing(const toml::node& goal, bool is_board, bool has_wildcards,
                     std::string_view demand) {
  const std::string text = without_list_brackets(expect<std::string>(goal, demand));
  const std::vector<GoalRow> rows = goal_rows(goal, text);
  Grid grid{.rows = rows.size(), .columns = rows.empty() ? 0 : rows.front().labels.size()};
  std::vector<std::string> labels;
  for (const GoalRow& row : rows) {
    if (is_board && row.labels.size() != grid.columns) {
      throw LineFault(row.line,
                      "this row has {} squares and the first has {}: write '-' for a "
                      "missing square",
                      row.labels.size(), grid.columns);
    }
    check_slot_count(grid.squares.size() + row.labels.size(), row.line);
    for (std::string_view label : row.labels) {
      grid.squares.emplace_back();
      if (is_board && label == "-") continue;
      if (has_wildcards) label = without_open_twist(label);
      check_label(label, row.line);
      grid.squares.back() = static_cast<Slot>(labels.size());
      labels.emplace_back(label);
    }
  }
  if (labels.empty()) refuse(goal, "the goal has no pieces");
  return {std::move(grid), std::move(labels)};
}

constexpr std::string_view kGoalForm =
    R"(goal must be text in quotes, such as "1 2 3", or a list of such)";

State read_pattern(const toml::node& goal, const Model& model, bool has_wildcards) {
  const auto [grid, labels] = read_drawing(goal, model.grid.has_value(), has_wildcards, kGoalForm);
  if (labels.size() != model.slots()) {
    throw LineFault(line_of(goal), "this goal has {} slots, but there are {} pieces", labels.size(),
                    model.slots());
  }
  if (model.grid && (grid.columns != model.grid->columns || grid.squares != model.grid->squares)) {
    refuse(goal, "this goal's board has another shape than the first's");
  }
  State pattern;
  for (const std::string& label : labels) {
    const std::optional<LabelId> id = model.find_label(model.sets[0], label);
    if (!id && !(has_wildcards && label == "?")) {
      throw LineFault(
          line_of(goal), "{} is not among the puzzle's pieces{}", puzzles::quoted(label),
          label == "?" ? ": to make it a wildcard, list them as pieces = \"1 2 3\"" : "");
    }
    pattern.push_back(id ? Cell{*id, 0} : kAnyCell);
  }
  return pattern;
}

}  // namespace

Model read_toml_goal(const toml::node& goal, const toml::node* pieces, bool is_board) {
  const toml::array* list = goal.as_array();
  Drawing first = read_drawing(list != nullptr && !list->empty() ? list->front() : goal, is_board,
                               pieces != nullptr, kGoalForm);
  if (pieces != nullptr) {
    first.labels =
        read_drawing(*pieces, false, false, R"(pieces must be text in quotes, such as "1 2 3 .")")
            .labels;
    if (std::ranges::count(first.labels, "?") > 0)
      refuse(*pieces, "'?' is a wildcard, not a piece");
  }
  Model model;
  model.add_set(is_board ? "board" : "pieces", first.labels);
  if (is_board) model.grid = std::move(first.grid);
  return model;
}

void add_toml_goals(Model& model, const toml::node& goal, bool has_wildcards) {
  std::vector<State> patterns;
  if (const toml::array* list = goal.as_array()) {
    for (const toml::node& each : *list)
      patterns.push_back(read_pattern(each, model, has_wildcards));
  } else if (has_wildcards) {
    patterns.push_back(read_pattern(goal, model, true));
  }
  try {
    set_goals(model, std::move(patterns));
  } catch (const InputError& error) {
    refuse(goal, error.what());
  }
}

}  // namespace strata::puzzles
