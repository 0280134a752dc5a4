// The words of a scramble: which are moves, alone or run together, and which only look like them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "puzzles/notation/characters.hpp"

namespace strata::puzzles {

/// What the grammar of scrambles must know of a puzzle's moves.
struct MoveVocabulary {
  /// Takes note of a move's name, which need not have its amount.
  void add_name(std::string_view name);

  /// The word is one move, with its amount.
  std::function<bool(std::string_view word)> has;
  /// So there are inverses, commutators and conjugates too.
  bool has_powers = false;
  /// Some name holds a bracket or another mark of the grammar.
  bool has_marks_in_names = false;
  std::size_t longest_name = 0;
  TypesetMarks typeset;
};

/// What follows a move or a closing bracket, as in `U2'`.
struct Amount {
  std::uint64_t times = 1;
  bool is_backwards = false;
};

/// Takes any digits and a prime off the front. Empty if the number is too large.
std::optional<Amount> take_amount(std::string_view& text);

/// A stretch of a scramble between blanks and marks, or one mark.
struct ScrambleWord {
  enum class Kind : std::uint8_t { end, move, mark, comment, other };

  Kind kind = Kind::end;
  std::string_view text;
};

/// The word at the front, after any blanks. A move's name outranks the marks that it holds.
ScrambleWord peek_scramble_word(std::string_view text, const MoveVocabulary& vocabulary);

/// In how many ways a word is moves run together, as `RUR'U'` is.
enum class Splits : std::uint8_t { none, one, several };

/// Fills `moves` if there is one way.
Splits split_moves(std::string_view word, const MoveVocabulary& vocabulary,
                   std::vector<std::string_view>& moves);

/// It could be a move of some puzzle, as `Q2`, `3Rw'` or `a1-b3` could, or is this puzzle's moves
/// run together with a slip among them.
bool is_shaped_like_moves(std::string_view word, const MoveVocabulary& vocabulary);

}  // namespace strata::puzzles
