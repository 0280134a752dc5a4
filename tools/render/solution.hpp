// A solution drawn step by step, for `strata show`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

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

}  // namespace strata::cli
