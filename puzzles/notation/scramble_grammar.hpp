// The grammar of scrambles and of KPuzzle's derived moves.
//
//   moves = item*                       with blanks, commas, semicolons or nothing between them
//   item  = MOVE | '(' moves ')' AMOUNT | '[' moves ']' AMOUNT | '//' comment
//
// Where moves have powers, `[A, B]` is A B A' B', `[A: B]` is A B A', and `.` is a pause; square
// brackets are then a list only round quoted moves. Quotes come in pairs round whole moves.
#pragma once

#include <functional>
#include <string_view>

#include "puzzles/model/model.hpp"
#include "puzzles/notation/move_words.hpp"

namespace strata::puzzles {

/// Gives the move that a word of the vocabulary names. It may build that in `storage`.
using MoveLookup = std::function<const Move&(std::string_view word, Move& storage)>;

/// The time does not depend on the amount.
Move repeated_move(const Model& model, const Move& move, Amount amount);

/// The whole scramble as one move, in a time that does not depend on its amounts. Throws
/// InputError.
Move compose_scramble(const Model& model, std::string_view text, const MoveVocabulary& vocabulary,
                      const MoveLookup& lookup);

/// Visits the moves one by one, for a puzzle in which a move may be illegal. Throws InputError.
void expand_scramble(const Model& model, std::string_view text, const MoveVocabulary& vocabulary,
                     const std::function<void(std::string_view word, bool is_inverted)>& visit);

}  // namespace strata::puzzles
