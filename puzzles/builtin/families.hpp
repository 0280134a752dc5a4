// The built-in puzzles.
#pragma once

#include <span>
#include <string_view>

#include "puzzles/model/moves.hpp"
#include "puzzles/rules/puzzle.hpp"

namespace strata::puzzles {

struct Family {
  /// As `strata list` shows it: `knights`, `pancake:N`, `sliding:RxC`.
  std::string_view usage;
  std::string_view description;
  /// Takes what follows the colon.
  Puzzle (*make)(std::string_view size, const MoveChoice& choice);
  /// `make` obeys the choice. Other puzzles have no metric, and only lose the moves not chosen.
  bool chooses_moves = false;
};

std::span<const Family> families();

/// Builds `knights`, `pancake:11` and so on. Throws InputError for any other name.
Puzzle built_in_puzzle(std::string_view name, const MoveChoice& choice = {});
inline Model built_in(std::string_view name, const MoveChoice& choice = {}) {
  return built_in_puzzle(name, choice).model;
}

/// A definition that spells out a built-in puzzle is that puzzle, and so is a choice of its moves,
/// or of another goal whose labels are characters.
bool is_built_in(const Model& model, std::string_view name);

/// Gives a puzzle that spells out a built-in one the shape of that one's cases and drawings. Call
/// it again when the goal changes.
void recognise_built_in(Puzzle& puzzle);

// The built-in puzzles of one size.

Puzzle knights(const MoveChoice& choice);
Puzzle magic_squares(const MoveChoice& choice);
Puzzle cube222(const MoveChoice& choice);
Puzzle cube333(const MoveChoice& choice);
Puzzle rush_hour(const MoveChoice& choice);
Puzzle klotski(const MoveChoice& choice);

/// Whatever its name and its goal.
bool has_moves_of_magic_squares(const Model& model);

}  // namespace strata::puzzles
