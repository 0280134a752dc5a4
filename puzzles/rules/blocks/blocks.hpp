// Rush Hour, Klotski and their kin. A block is the squares that share a letter or a digit.
//
// Its model has a slot for every square and a label for each letter, which serve to read, name and
// draw. Each case brings its own blocks, so the model's moves have only names. The functions here
// throw InputError.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "puzzles/model/moves.hpp"
#include "puzzles/rules/puzzle.hpp"

namespace strata::puzzles {

/// The labels that come before the letters and digits: `.`, a wall, and the `?` of a goal.
inline constexpr LabelId kEmptySquare = 0;
inline constexpr LabelId kWall = 1;
inline constexpr LabelId kAnySquare = 2;
inline constexpr LabelId kLetterA = 3;

struct BlockVariant {
  enum class Goal : std::uint8_t { as_drawn, red_car_at_right_edge, square_at_bottom };

  /// The blocks are cars, which move only along their length.
  bool lengthwise = false;
  Metric metric = Metric::step;
  Goal goal = Goal::as_drawn;
  std::vector<State> drawings;
  char wall = '-';
  std::string_view empty_aliases;
};

/// It has no goal yet, and at most `kMostSquares`. The move FROM-TO has the number FROM * squares +
/// TO.
Puzzle block_puzzle(BlockVariant variant, const Grid& grid, const MoveChoice& choice);
std::shared_ptr<const Rules> block_rules(BlockVariant variant);

/// Databases have the number of moves before each board, and of positions after it. Empty if there
/// is no such number, or if it could be a part of the board.
std::optional<std::string> board_between_numbers(std::string_view text, std::size_t squares);

/// For text that has been read as a board. Refuses a short board that a number beside it has filled
/// up.
void check_board_is_whole(const Model& model, std::string_view text);

/// For what works only where all the cases share one space of states.
[[noreturn]] void refuse_for_blocks(std::string_view what);

}  // namespace strata::puzzles
