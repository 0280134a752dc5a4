// Cases whose first field is their name.
#pragma once

#include <string_view>

#include "puzzles/cases/language.hpp"
#include "puzzles/notation/characters.hpp"

namespace strata::puzzles {

/// A letter, a digit, `_`, `.` or `-`: it ends no field, and no format escapes it.
inline bool is_plain_in_id(char byte) {
  return is_ascii_digit(byte) || is_ascii_letter(byte) || is_one_of(byte, "_.-");
}

/// Reads a name and a case from one line. Returns the line without the name.
Line read_named_line(const CaseLanguage& language, const Line& line, Record& record);

/// Reads the case that `first` starts, which the cursor has passed: a line, or a board with its
/// name above it or before its first row. False if it needs more text. A pair's target may be
/// unnamed.
bool read_named_case(const CaseLanguage& language, const Line& first, LineCursor& cursor,
                     Record& record, bool is_target);

}  // namespace strata::puzzles
