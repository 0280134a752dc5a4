#include "puzzles/definitions/toml/toml_goal.hpp"

#include <algorithm>

#include "puzzles/definitions/limits.hpp"
#include "puzzles/definitions/line_fault.hpp"
#include "puzzles/definitions/source_text.hpp"
#include "puzzles/model/state_text.hpp"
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

std::vector<GoalRow> goal_rows(const TomlValue& goal) {
  const auto& text = goal.as<std::string>("goal must be text in quotes, such as \"1 2 3\"");
  const std::vector<std::string_view> lines = split_at(text, "\n");
  std::vector<GoalRow> rows;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    // Counted from the end, because TOML drops a line break right after the opening quotes.
    const std::size_t line =
        goal.last_line - std::min(lines.size() - 1 - index, goal.last_line - goal.line);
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

/// A label must survive being written in a case.
void check_goal_label(std::string_view label, std::size_t line) {
  check_name(label, line);
  if (label == "-")
    throw LineFault(line, "'-' is a missing square, which needs a board with jumps");
  for (const std::string_view mark : {":", "|", "\"", "#", "->", "\xC2\xA0"}) {
    if (label.find(mark) != std::string_view::npos) {
      throw LineFault(line, "the label {} holds '{}', which has another meaning in a case",
                      quoted(label), mark);
    }
  }
}

}  // namespace

Model read_toml_goal(const TomlValue& goal, bool is_board) {
  const std::vector<GoalRow> rows = goal_rows(goal);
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
    for (const std::string_view label : row.labels) {
      grid.squares.emplace_back();
      if (is_board && label == "-") continue;
      check_goal_label(label, row.line);
      grid.squares.back() = static_cast<Slot>(labels.size());
      labels.emplace_back(label);
    }
  }
  if (labels.empty()) goal.refuse("the goal has no pieces");

  Model model;
  model.add_set(is_board ? "board" : "pieces", labels);
  if (is_board) model.grid = std::move(grid);
  return model;
}

}  // namespace strata::puzzles
