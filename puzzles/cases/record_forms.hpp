// The readers of records that are more than one plain line. Each has a source file of its own.
#pragma once

#include <optional>
#include <span>

#include "puzzles/cases/language.hpp"
#include "puzzles/cases/row_grouping.hpp"
#include "puzzles/notation/characters.hpp"

namespace strata::puzzles {

/// One board, from its rows.
void read_board(const CaseLanguage& language, std::span<const Row> rows, Record& record);

// Cases whose first field is their name.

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

// Pairs with no arrow: a start, and then its target.

/// Reads the pair that `first` starts, which the cursor has passed. False if that needs more text.
/// `blanks_end_pairs` is set once the two lines of a pair have been adjacent.
bool read_line_pair(const CaseLanguage& language, const Line& first, LineCursor& cursor,
                    bool& blanks_end_pairs, Record& record);

/// Reads a line as the end of a pair, or rejects the record.
bool read_target(const CaseLanguage& language, const Line& line, Record& record);

/// Makes the first record a pair that ends at the second's state, and is invalid if either is.
void join_pair(Record& start, Record& target);

// Finding the entries of twsearch's scramble files among the lines of a file of cases.

/// Reads the entry that `first` starts, which the cursor has passed. False if that needs more text.
bool read_entry(const CaseLanguage& language, const Line& first, LineCursor& cursor,
                Record& record);

/// An entry with a misspelt keyword is one bad case, not one for each of its lines. Returns the
/// cursor after its End, or as it was if `first` starts no such entry. Empty if text is lacking.
std::optional<LineCursor> end_of_unknown_entry(const Line& first, const LineCursor& cursor);

/// For a line that is no case: rejects it anew if it starts or ends such an entry.
bool skip_unknown_entry(const Line& first, LineCursor& cursor, Record& record);

}  // namespace strata::puzzles
