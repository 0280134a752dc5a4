// Scrambles: a state written as the moves that lead to it from the goal.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "puzzles/model/model.hpp"
#include "puzzles/notation/move_words.hpp"
#include "puzzles/notation/notation.hpp"

namespace strata::puzzles {

struct ScrambleNotation;

/// Takes the first word of an answer's moves off the front. Empty at the end.
std::string_view take_move(std::string_view& moves, bool is_one_letter);

/// The words of a line, outside any comment, as a scramble would have them.
struct MoveTally {
  /// One move, or several run together.
  std::size_t moves = 0;
  /// Not this puzzle's moves, but shaped like moves.
  std::size_t lookalikes = 0;
  std::size_t others = 0;
  /// The moves that are run together are rather a cube's facelets.
  bool has_colours = false;

  bool is_mostly_moves() const { return moves > lookalikes + others; }
};

/// Keeps references to its arguments. Threads may share one.
class MoveSequences {
 public:
  /// A definition's `notation`, if it has one, names moves that the search does not make.
  MoveSequences(const Model& model, const HeldMoves* held, const ScrambleNotation* notation);

  MoveTally tally(std::string_view text) const;

  /// Sets `state` to the goal after these moves, or returns what is wrong with them.
  std::optional<std::string> play(std::string_view text, State& state) const;

 private:
  /// Several moves may share a name.
  using Named = std::vector<const Move*>;

  /// A listed move, made some number of times.
  struct Repeat {
    const Named* moves = nullptr;
    Amount amount;
  };

  MoveVocabulary vocabulary() const;
  const Named* find(std::string_view name) const;
  std::optional<Repeat> find_repeat(std::string_view word) const;
  const Move& move_of(std::string_view word, Move& storage) const;
  void play_each(std::string_view text, State& state) const;

  const Model& model_;
  const HeldMoves* held_;
  /// The model that the named moves belong to.
  const Model& whole_;
  const ScrambleNotation* notation_;
  std::unordered_map<std::string_view, Named> by_name_;
  /// All but `has`, which would not survive a copy of this object.
  MoveVocabulary names_;
  bool are_always_legal_;
  bool may_meet_colours_ = false;
};

}  // namespace strata::puzzles
