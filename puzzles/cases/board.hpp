// One knights board, written as five rows.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "puzzles/cases/lines.hpp"

namespace strata::puzzles {

inline constexpr std::size_t kBoardSide = 5;

using BoardRows = std::span<const Line, kBoardSide>;

/// What a line in a file of boards seems meant to be, whether or not it is well formed.
enum class LineKind : std::uint8_t { row, whole_case, words, scrap };

LineKind kind_of_line(std::string_view content);

/// The line has about as many squares as a row.
bool is_near_row_length(std::string_view content);

struct Board {
  enum class Fit : std::uint8_t { clean, wrong_colours, wrong_holes, short_row, bad_row };

  /// Each is `0`, `1` or `.`.
  std::array<char, kBoardSide * kBoardSide> squares{};
  Fit fit = Fit::clean;
  /// Which row is short or bad.
  std::size_t faulty_row = 0;

  bool is_well_formed() const { return fit < Fit::short_row; }
};

Board read_board(BoardRows rows);

/// What is wrong with a board that is not well formed.
std::string describe_fault(const Board& board, BoardRows rows);

}  // namespace strata::puzzles
