// A solution drawn step by step, for `strata show`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "puzzles/rules/puzzle.hpp"

namespace strata::cli {

using puzzles::Step;

/// How long a path is. `at_least` is the lower bound of one that is not proved to be a shortest.
std::string length_text(std::size_t moves, std::optional<std::uint32_t> at_least);

/// Boards side by side, as many as fit in `columns`; states of one row go one under another. A long
/// row wraps, but a board never does. Pieces that a move changed are in brackets, and with `colour`
/// they are also highlighted by ANSI escapes.
std::string solution_text(const puzzles::Puzzle& puzzle, std::span<const Step> steps,
                          std::size_t columns, bool colour);

/// An SVG document with one picture for each step.
std::string solution_svg(const puzzles::Puzzle& puzzle, std::span<const Step> steps,
                         std::optional<std::uint32_t> at_least = {});

// What the terminal and the SVG drawings of a solution share: where slots go, and their words.

struct BoardRow {
  /// Its number, if the moves name squares. Or the name of the set that it begins, one of several.
  std::string name;
  /// Empty where a board has no square.
  std::vector<std::optional<puzzles::Slot>> squares;
};

/// The rows of the model's board. Without one, each set in rows of at most `longest_row` slots.
std::vector<BoardRow> board_rows(const puzzles::Puzzle& puzzle, std::size_t longest_row);

/// What the moves call each column: a letter on a board, a number on a graph that fits in one row.
/// Empty if they do not name places.
std::vector<std::string> column_names(const puzzles::Puzzle& puzzle,
                                      std::span<const BoardRow> rows);

std::size_t most_squares(std::span<const BoardRow> rows);

/// A label, move or set name, printable and of bounded width.
std::string short_name(std::string_view name);

/// `start`, then `1. F3` and so on.
std::string step_caption(std::span<const Step> steps, std::size_t step);

/// Whether the step's move left this slot looking different.
bool slot_changed(std::span<const Step> steps, std::size_t step, puzzles::Slot slot);

/// Goes by name, since each of several sets may have a hole of its own.
bool holds_hole(const puzzles::Model& model, puzzles::Cell cell);

}  // namespace strata::cli
