// Rush Hour, Klotski and their kin. A block is the squares that share a letter or a digit.
//
// Such a puzzle is a Model with a slot for every square and a label for each of those, which serves
// to read, name and draw. Each case brings its own blocks, so the model's moves have only names,
// and `Model::blocks` holds the rules. The functions here throw InputError.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "puzzles/model/block_rules.hpp"
#include "puzzles/model/model.hpp"
#include "puzzles/model/moves.hpp"

namespace strata::puzzles {

/// The labels that come before the letters and digits: `.`, a wall, and the `?` of a goal.
inline constexpr LabelId kEmptySquare = 0;
inline constexpr LabelId kWall = 1;
inline constexpr LabelId kAnySquare = 2;
inline constexpr LabelId kLetterA = 3;

/// It has no goal yet, and at most `kMostSquares`. The move FROM-TO has the number FROM * squares +
/// TO.
Model block_model(BlockRules rules, const Grid& grid, const MoveChoice& choice);
Model rush_hour_model(std::string_view size, const MoveChoice& choice);
Model klotski_model(std::string_view size, const MoveChoice& choice);

/// Reads a board from a flag or a definition, where line breaks may end its rows.
State read_block_board(const Model& model, std::string_view text);

/// Replaces the goal with these, of which there is at least one.
void set_block_goals(Model& model, std::span<const std::string> drawings);

/// For text that has been read as a board. Refuses a short board that a number beside it has filled
/// up.
void check_board_is_whole(const Model& model, std::string_view text);

/// Any letters could be blocks, so the reader needs to be told a title's words from a board's rows.
bool is_prose(const Grid& grid, std::string_view word);

/// The board after a legal move.
State apply_block_move(const State& board, std::size_t move);

/// For what works only where all the cases share one space of states.
[[noreturn]] void refuse_for_blocks(std::string_view what);

}  // namespace strata::puzzles
