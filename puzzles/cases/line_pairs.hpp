// Pairs with no arrow: a start, and then its target.
#pragma once

#include "puzzles/cases/language.hpp"

namespace strata::puzzles {

/// Reads the pair that `first` starts, which the cursor has passed. False if that needs more text.
/// `blanks_end_pairs` is set once the two lines of a pair have been adjacent.
bool read_line_pair(const CaseLanguage& language, const Line& first, LineCursor& cursor,
                    bool& blanks_end_pairs, Record& record);

/// Reads a line as the end of a pair, or rejects the record.
bool read_target(const CaseLanguage& language, const Line& line, Record& record);

/// Makes the first record a pair that ends at the second's state, and is invalid if either is.
void join_pair(Record& start, Record& target);

}  // namespace strata::puzzles
