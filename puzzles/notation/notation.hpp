// How a puzzle is written, beyond the names of its model's labels and moves.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// Moves that turn the whole puzzle in the hand, as a cube's rotations, slices and wide moves do.
/// A model leaves out the pieces that say how the puzzle is held, such as a cube's centres.
struct HeldMoves {
  /// The model's slots and then those of these pieces. Its moves are all that a scramble may use,
  /// with their powers.
  Model whole;
  /// Every way to turn it as a whole.
  std::vector<Move> rotations;
};

struct ScrambleNotation;

struct Notation {
  /// For a puzzle that is no board: the rows in which it is read, and those in which it is drawn.
  /// They need not follow the slots' order.
  std::optional<Grid> sheet;
  std::optional<Grid> drawn_sheet;
  /// Set if it is drawn as a cube. Gives the faces `URFDLB`, each row by row, with each facelet as
  /// the letter of the face where it belongs.
  std::string (*facelets)(const State& state) = nullptr;
  /// Ways to write `.`, besides those of every puzzle.
  std::string_view hole_aliases;
  /// One more spelling of a state, as ordinary labels. Empty if the text is not meant as one.
  /// Throws InputError if it is, but is faulty.
  std::optional<std::string> (*respell)(std::string_view text) = nullptr;
  /// Tells a title's word from a board's row, where any letters could be labels.
  bool (*is_prose)(const Grid& grid, std::string_view word) = nullptr;
  /// Set if a scramble may turn the whole puzzle.
  std::shared_ptr<const HeldMoves> held_moves;
  /// Set if a case may be an entry of a scramble file. Only the puzzle's loader can read it.
  std::shared_ptr<const ScrambleNotation> scrambles;
  /// Each case names its pieces as it likes, so it need not have the goal's, and is no scramble.
  bool has_free_labels = false;
  /// A family whose labels count from 1, and would count from 0 if asked.
  bool may_be_zero_based = false;
  /// Files of cases hold boards as judges write them, in which a space is the hole.
  bool has_judges_boards = false;
  /// As `c3-b5` does, even though it needs no hole.
  bool moves_name_squares = false;
};

}  // namespace strata::puzzles
