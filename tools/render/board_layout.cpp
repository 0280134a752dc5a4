#include <algorithm>

#include <fmt/format.h>

#include "puzzles/model/moves.hpp"
#include "tools/render/plain_text.hpp"
#include "tools/render/solution.hpp"

namespace strata::cli {
namespace {

/// As `c3-b5` and `4-7` do.
bool moves_name_places(const puzzles::Puzzle& puzzle) {
  return puzzle.notation.moves_name_squares ||
         std::ranges::all_of(puzzle.model.moves, [](const puzzles::Move& move) {
           return move.hole && move.name.find('-') != std::string::npos;
         });
}

std::vector<BoardRow> rows_of_grid(const puzzles::Grid& grid, bool are_numbered) {
  std::vector<BoardRow> rows(grid.rows);
  for (std::size_t square = 0; square < grid.squares.size(); ++square) {
    const std::size_t row = square / grid.columns;
    rows[row].squares.push_back(grid.squares[square]);
    if (are_numbered) rows[row].name = std::to_string(grid.rows - row);
  }
  return rows;
}

}  // namespace

std::vector<BoardRow> board_rows(const puzzles::Puzzle& puzzle, std::size_t longest_row) {
  const puzzles::Model& model = puzzle.model;
  if (model.grid) return rows_of_grid(*model.grid, moves_name_places(puzzle));
  if (const auto& sheet = puzzle.notation.drawn_sheet) return rows_of_grid(*sheet, false);
  const std::size_t row_length = std::max<std::size_t>(longest_row, 1);
  std::vector<BoardRow> rows;
  for (const puzzles::PieceSet& set : model.sets) {
    for (std::size_t place = 0; place < set.slots; ++place) {
      if (place % row_length == 0) rows.emplace_back();
      if (place == 0 && model.sets.size() > 1) rows.back().name = short_name(set.name);
      rows.back().squares.emplace_back(static_cast<puzzles::Slot>(set.first_slot + place));
    }
  }
  return rows;
}

std::vector<std::string> column_names(const puzzles::Puzzle& puzzle,
                                      std::span<const BoardRow> rows) {
  const puzzles::Model& model = puzzle.model;
  if (!moves_name_places(puzzle) || (!model.grid && rows.size() > 1)) return {};
  std::vector<std::string> names(most_squares(rows));
  for (std::size_t column = 0; column < names.size(); ++column) {
    names[column] = model.grid ? puzzles::column_name(column) : std::to_string(column + 1);
  }
  return names;
}

std::size_t most_squares(std::span<const BoardRow> rows) {
  std::size_t most = 0;
  for (const BoardRow& row : rows) most = std::max(most, row.squares.size());
  return most;
}

std::string short_name(std::string_view name) {
  constexpr std::size_t kWidestName = 20;
  return shortened(name, kWidestName);
}

std::string step_caption(std::span<const Step> steps, std::size_t step) {
  return step == 0 ? "start" : fmt::format("{}. {}", step, short_name(steps[step].move));
}

bool slot_changed(std::span<const Step> steps, std::size_t step, puzzles::Slot slot) {
  if (steps[step].moved) return steps[step].state[slot].label == steps[step].moved;
  return step > 0 && steps[step].state[slot] != steps[step - 1].state[slot];
}

bool holds_hole(const puzzles::Model& model, puzzles::Cell cell) {
  return model.labels[cell.label].name == ".";
}

}  // namespace strata::cli
