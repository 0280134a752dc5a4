// A judge's pairs: a start on one line, and its target on the next.
#pragma once

#include "puzzles/cases/language.hpp"

namespace strata::puzzles {

/// Reads the pair that `first` starts, which the cursor has passed. False if it must wait.
/// `blanks_end_pairs` is set once the two lines of a pair have been adjacent.
bool read_line_pair(const CaseLanguage& language, const Line& first, LineCursor& cursor,
                    bool& blanks_end_pairs, Record& record);

}  // namespace strata::puzzles
