// A solution drawn step by step, for `strata show`.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "puzzles/rules/puzzle.hpp"

namespace strata::cli {

using puzzles::Step;

/// Boards side by side, as many as fit in `columns`; states of one row go one under another. A long
/// row wraps, but a board never does. Pieces that a move changed are in brackets, and with `colour`
/// they are also highlighted by ANSI escapes.
std::string solution_text(const puzzles::Puzzle& puzzle, std::span<const Step> steps,
                          std::size_t columns, bool colour);

/// An SVG document with one picture for each step.
std::string solution_svg(const puzzles::Puzzle& puzzle, std::span<const Step> steps);

}  // namespace strata::cli
