// What the marks round a state's labels mean. `StateParser` reads the labels themselves.
//
//   state = rows | '[' rows ']'            with any kind of bracket, to any depth
//   rows  = row ('/' row)* | row ('|' row)* | ('[' row ']')+
//   row   = labels, with spaces, tabs, commas or semicolons between them
//
// Quotes come in pairs round whole labels. A state in brackets or quotes may also open or close a
// list of cases that runs over several lines.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// Where a mark ends a row or a set, between two labels.
struct RowBreak {
  /// Of two marks between the same labels, the later kind counts. A `bar` is `|`, or `;` within
  /// brackets; if bars stand between all the labels they only separate them.
  enum class Kind : std::uint8_t { none, bar, slash, inner_bracket, outer_bracket };

  Kind kind = Kind::none;
  /// Where in the text the next label starts.
  std::size_t offset = 0;
  std::size_t labels_before = 0;
};

/// What a byte is to one puzzle, whose labels may hold brackets and primes.
enum class ByteRole : std::uint8_t { label = 0, gap = 1, mark = 2 };
using ByteRoles = std::array<ByteRole, 256>;

/// The bytes that are marks unless a label holds them. A line end is a `/`.
inline constexpr std::string_view kStateMarks = "[](){}'\"/|;\n\r";

/// Fills `breaks`, all but their counts of labels, or returns the fault in the marks.
std::optional<std::string> read_state_marks(std::string_view text, const ByteRoles& roles,
                                            std::vector<RowBreak>& breaks);

/// Gives the breaks their counts of labels.
template <class Count>
void count_rows(std::string_view text, std::vector<RowBreak>& breaks, Count labels_in) {
  RowBreak last;
  for (RowBreak& each : breaks) {
    each.labels_before =
        last.labels_before + labels_in(text.substr(last.offset, each.offset - last.offset));
    last = each;
  }
}

/// Drops the breaks that only separate labels, and returns what is wrong with the rest as the rows
/// or the sets of this puzzle.
std::optional<std::string> check_row_breaks(const Model& model, const std::optional<Grid>& sheet,
                                            std::size_t labels, std::vector<RowBreak>& breaks);

/// The digits, after any sign, of a whole number that has a point: `3.`, `-3.0` or `1.200e+01`.
std::optional<std::string> whole_decimal(std::string_view word);

}  // namespace strata::puzzles
