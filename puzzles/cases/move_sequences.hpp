// Scrambles: a state written as the moves that lead to it from the goal.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "puzzles/model/model.hpp"

namespace strata::puzzles {

struct ScrambleNotation;

/// Takes the first word of a list of moves off the front. Empty at the end.
std::string_view take_move(std::string_view& moves, bool is_one_letter);

/// Keeps references to its arguments. Threads may share one.
class MoveSequences {
 public:
  /// A definition's `notation`, if it has one, names moves that the search does not make.
  MoveSequences(const Model& model, const ScrambleNotation* notation);

  /// Most of its words are moves.
  bool resembles_scramble(std::string_view text) const;

  /// Sets `state` to the goal after these moves, or returns what is wrong with them.
  std::optional<std::string> play(std::string_view text, State& state) const;

 private:
  /// Several moves may share a name.
  using Named = std::vector<const Move*>;

  template <class Visit>
  bool for_each_move(std::string_view word, Visit visit) const;
  const Named* find(std::string_view name) const;

  const Model& model_;
  const ScrambleNotation* notation_;
  std::unordered_map<std::string_view, Named> by_name_;
  bool names_are_letters_ = true;
};

}  // namespace strata::puzzles
