// Solves an orbit by putting 3-cycles into a word. A cycle of three pieces does the same wherever
// it is put, so it goes where those pieces need the least setting up.
#pragma once

#include "engine/core/context.hpp"
#include "puzzles/group/action.hpp"
#include "puzzles/group/quotient.hpp"
#include "puzzles/group/set_ups.hpp"

namespace strata::puzzles {

/// Makes the word do what it did and then `rest`, on the orbit alone. `rest` must keep each point
/// in its cell, with signature zero. It weighs about `lookups` insertions in all. False if the word
/// grows too long.
bool insert_cycles(const Action& action, const Cells& cells, const SetUps& set_ups,
                   Permutation rest, double lookups, Letters& word, const detail::Context& context);

}  // namespace strata::puzzles
