// Which rows belong to which board. Nothing marks where a board ends, so after a lost or an extra
// row the only evidence is which grouping gives boards with the right pieces.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "puzzles/cases/board.hpp"

namespace strata::puzzles {

/// The rows from a cursor to the next one-line case, read only as far as a question needs.
/// A question has no answer while it depends on text that has yet to come.
class RowsAhead {
 public:
  void start(const LineCursor& cursor);

  /// Whether there are this many rows.
  bool has(std::size_t count);
  const Line& row(std::size_t index) const { return rows_[index]; }
  /// The five rows from `first`, which `has` must have found.
  BoardRows board(std::size_t first) const { return BoardRows(&rows_[first], kBoardSide); }

  /// No blank line falls inside these five rows, unless one follows every row.
  bool is_evenly_spaced(std::size_t first) const;

  /// How many rows belong to the first board, given that its five are not a clean board.
  std::optional<std::size_t> rows_of_doubtful_board();

  /// Whether the first row is a count, given that it could be either.
  std::optional<bool> starts_with_count();

 private:
  bool is_clean(std::size_t first);
  bool is_closed() const { return met_case_ || cursor_.ending() == Ending::file; }
  /// A question has asked for rows that may be on their way.
  bool must_wait() const { return ran_out_ && !met_case_ && cursor_.ending() == Ending::more; }
  bool starts_with_heading();
  std::optional<std::size_t> rows_before_blank_line();
  std::size_t rows_by_later_boards();

  LineCursor cursor_{{}, Ending::more};
  std::vector<Line> rows_;
  bool met_case_ = false;
  bool ran_out_ = false;
};

}  // namespace strata::puzzles
