#include "tools/render/board_layout.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tools/render/plain_text.hpp"

namespace strata::cli {
namespace {

std::vector<BoardRow> rows_of_grid(const puzzles::Grid& grid) {
  std::vector<BoardRow> rows(grid.rows);
  for (std::size_t square = 0; square < grid.squares.size(); ++square) {
    rows[square / grid.columns].squares.push_back(grid.squares[square]);
  }
  return rows;
}

}  // namespace

std::vector<BoardRow> board_rows(const puzzles::Model& model, std::size_t longest_row) {
  if (model.grid) return rows_of_grid(*model.grid);
  const std::size_t row_length = std::max<std::size_t>(longest_row, 1);
  std::vector<BoardRow> rows;
  for (const puzzles::PieceSet& set : model.sets) {
    for (std::size_t place = 0; place < set.slots; ++place) {
      if (place % row_length == 0) rows.emplace_back();
      if (place == 0 && model.sets.size() > 1) rows.back().set_name = short_name(set.name);
      rows.back().squares.emplace_back(static_cast<puzzles::Slot>(set.first_slot + place));
    }
  }
  return rows;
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
  return step > 0 && steps[step].state[slot] != steps[step - 1].state[slot];
}

bool holds_hole(const puzzles::Model& model, puzzles::Cell cell) {
  return model.labels[cell.label].name == ".";
}

}  // namespace strata::cli
