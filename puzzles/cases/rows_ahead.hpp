// The rows of the boards that come next, read only as far as a question needs. They end at a
// heading, at a one-line case or with the file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "puzzles/cases/language.hpp"
#include "puzzles/cases/row_grouping.hpp"

namespace strata::puzzles {

/// A board is taken at face value if so many good ones follow it. Near the goal, boards share so
/// many rows that a wrong grouping can look right for a dozen of them.
inline constexpr std::size_t kBoardsAhead = 32;

/// The boards that start between two offsets look good, but a row may be lost or spare among them.
struct Doubt {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  /// The line of the file at which the fault shows.
  std::uint64_t last_line = 0;
  /// The group that starts at `end` makes so many more boards than it seems to, since it shows
  /// that an open group was ended on the wrong row.
  std::ptrdiff_t extra_boards = 0;
};

/// Empty for a heading, a size or a one-line case.
std::optional<Row> row_of(const CaseLanguage& language, const Line& line);

/// Whether a row comes next. Empty if that takes more text.
std::optional<bool> is_above_row(const CaseLanguage& language, LineCursor after);

class RowsAhead {
 public:
  explicit RowsAhead(const CaseLanguage& language);

  const BoardSums& sums() const { return board_; }

  /// Goes to this line, which `after` has just passed. Rows that were read before are kept, so
  /// `forget` must come between texts.
  void start(const Line& first, const LineCursor& after);
  void forget();
  void pass(std::size_t rows);

  /// At most this many rows, from the start.
  std::span<const Row> rows(std::size_t most);
  /// Whether the rows from `first` make a board that fits so well.
  bool fits(std::size_t first, BoardFit worst);
  /// A one-line case or the end of the file comes after so many rows.
  bool are_last(std::size_t rows) const {
    return is_closed_ && !has_met_heading_ && size() == rows;
  }

  // The next two have no answer while that depends on text that has yet to come.

  /// The first board, or the first few groups where there is a fault among the boards ahead.
  std::span<const RowGroup> next_groups(BoardFit worst_trusted);
  /// Whether the first row, which could be either, is this count.
  std::optional<bool> starts_with_count(std::uint64_t count);

 private:
  std::size_t size() const { return rows_.size() - first_; }
  /// Asking for so many rows has shown that no more will come, or that the text must grow first.
  bool is_closed(std::size_t wanted) const { return size() < wanted && is_closed_; }
  bool must_wait(std::size_t wanted) const;
  bool is_periodic(std::size_t rows);

  const CaseLanguage& language_;
  BoardSums board_;
  LineCursor cursor_{{}, Ending::more};
  std::vector<Row> rows_;
  std::size_t first_ = 0;
  /// From the start, so many rows are known to make trusted boards.
  std::size_t trusted_ = 0;
  bool is_closed_ = false;
  bool has_met_end_ = false;
  bool has_met_heading_ = false;
  std::vector<RowGroup> groups_;
};

}  // namespace strata::puzzles
