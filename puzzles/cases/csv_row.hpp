// The rows and fields of a CSV file.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "puzzles/cases/lines.hpp"

namespace strata::puzzles {

/// Only a `#` that starts a line starts a comment: in a field it is text.
bool is_csv_comment(const Line& line);

/// The first line of the next row that holds anything.
std::optional<Line> next_csv_line(LineCursor& cursor, bool takes_comments = false);

enum class CsvSplit : std::uint8_t { whole, bad_quotes, must_wait };

/// Splits the row that `first` starts, which the cursor has passed. A quoted field may hold line
/// ends, and the cursor passes those of a whole row.
CsvSplit split_csv_row(const Line& first, LineCursor& cursor, char delimiter,
                       std::vector<std::string>& fields);

}  // namespace strata::puzzles
