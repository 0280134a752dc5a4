// Finding the entries of twsearch's scramble files among the lines of a file of cases.
#pragma once

#include <optional>

#include "puzzles/cases/language.hpp"

namespace strata::puzzles {

/// Reads the entry that `first` starts, which the cursor has passed. False if that needs more text.
bool read_entry(const CaseLanguage& language, const Line& first, LineCursor& cursor,
                Record& record);

/// An entry with a misspelt keyword is one bad case, not one for each of its lines. Returns the
/// cursor after its End, or as it was if `first` starts no such entry. Empty if text is lacking.
std::optional<LineCursor> end_of_unknown_entry(const Line& first, const LineCursor& cursor);

/// For a line that is no case: rejects it anew if it starts or ends such an entry.
bool skip_unknown_entry(const Line& first, LineCursor& cursor, Record& record);

}  // namespace strata::puzzles
