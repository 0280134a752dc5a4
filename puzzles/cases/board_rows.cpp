#include "puzzles/cases/board_rows.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace strata::puzzles {
namespace {

/// Groupings that are still level after this many rows stay undecided.
constexpr std::size_t kMostRaced = 1000 * kBoardSide;

/// One guess at how many rows the first board has, and how the boards after it fare.
struct RowGrouping {
  std::size_t rows = 0;
  std::size_t misses = 0;

  bool is_tenable() const { return misses <= 1; }
};

bool has_wrong_holes(const Board& board) {
  return board.fit == Board::Fit::wrong_holes || board.fit == Board::Fit::short_row;
}

int flaws_of(const Board& board) {
  if (board.fit == Board::Fit::clean) return 0;
  return board.is_well_formed() ? 1 : 2;
}

}  // namespace

void RowsAhead::start(const LineCursor& cursor) {
  cursor_ = cursor;
  rows_.clear();
  met_case_ = false;
  ran_out_ = false;
}

bool RowsAhead::has(std::size_t count) {
  constexpr std::size_t kTooShortForACase = 12;
  while (rows_.size() < count && !ran_out_) {
    const std::optional<Line> line = cursor_.next();
    met_case_ = line && line->content.size() > kTooShortForACase &&
                kind_of_line(line->content) == LineKind::whole_case;
    ran_out_ = !line || met_case_;
    if (!ran_out_) rows_.push_back(*line);
  }
  return rows_.size() >= count;
}

bool RowsAhead::is_evenly_spaced(std::size_t first) const {
  const auto gaps = std::ranges::count_if(board(first).subspan<1>(), &Line::follows_blank);
  return gaps == 0 || gaps == kBoardSide - 1;
}

bool RowsAhead::is_clean(std::size_t first) {
  return has(first + kBoardSide) && is_evenly_spaced(first) &&
         read_board(board(first)).fit == Board::Fit::clean;
}

std::optional<std::size_t> RowsAhead::rows_of_doubtful_board() {
  if (!has(kBoardSide)) {
    if (!is_closed()) return std::nullopt;
    return kind_of_line(rows_.front().content) == LineKind::row ? rows_.size() : 1;
  }
  std::optional<std::size_t> rows = starts_with_heading() ? 1 : rows_before_blank_line();
  if (!rows) rows = rows_by_later_boards();
  // Rather than swallow a good board, blame only the rows before it.
  if (*rows > kBoardSide && is_clean(*rows - kBoardSide)) *rows -= kBoardSide;
  return must_wait() ? std::nullopt : rows;
}

/// Words stand above a board, and not in place of its first row.
bool RowsAhead::starts_with_heading() {
  if (kind_of_line(rows_.front().content) != LineKind::words || !is_clean(1)) return false;
  for (std::size_t first = kBoardSide; first < kMostRaced && is_clean(first); first += kBoardSide) {
    if (!is_clean(first + 1)) return false;
  }
  return true;
}

/// Where blank lines set the boards apart, they settle it.
std::optional<std::size_t> RowsAhead::rows_before_blank_line() {
  constexpr std::size_t kMostRows = 2 * kBoardSide - 2;
  const auto paragraph_from = [&](std::size_t first) {
    std::size_t rows = 1;
    while (rows <= kMostRows && has(first + rows + 1) && !rows_[first + rows].follows_blank) ++rows;
    return rows;
  };
  const std::size_t rows = paragraph_from(0);
  if (rows == 1 || rows > kMostRows || !has(rows + 1)) return std::nullopt;
  // The two may be the halves of one board.
  const std::size_t next = paragraph_from(rows);
  if (next < 3 || next > kMostRows || (rows + next) % kBoardSide == 0) return std::nullopt;
  return rows;
}

/// Races the usual five rows against the other groupings. About one wrong grouping in eight gives
/// a clean board by chance, so it takes a long lead to win, and less once a hole has gone astray.
std::size_t RowsAhead::rows_by_later_boards() {
  std::array<RowGrouping, 4> others{{{4}, {6}, {3}, {7}}};
  std::size_t usual_misses = 0;
  bool holes_strayed = has_wrong_holes(read_board(board(0)));
  for (std::size_t passed = 0; passed < kMostRaced; passed += kBoardSide) {
    const bool has_usual = has(passed + 2 * kBoardSide);
    if (has_usual && !is_clean(passed + kBoardSide)) {
      ++usual_misses;
      holes_strayed |= has_wrong_holes(read_board(board(passed + kBoardSide)));
    }
    for (RowGrouping& other : others) {
      if (!other.is_tenable()) continue;
      const std::size_t first = passed + other.rows;
      if (has(first + kBoardSide) && !is_clean(first)) ++other.misses;
      const std::size_t lead = holes_strayed ? 3 : 8;
      if (other.is_tenable() && usual_misses >= other.misses + lead) return other.rows;
    }
    if (!has_usual || std::ranges::none_of(others, &RowGrouping::is_tenable)) break;
  }
  // At the end of the rows, only one grouping leaves none over.
  for (const RowGrouping& other : others) {
    const bool is_exact =
        ran_out_ && rows_.size() >= other.rows && (rows_.size() - other.rows) % kBoardSide == 0;
    if (is_exact && other.is_tenable() && other.misses <= usual_misses) return other.rows;
  }
  return kBoardSide;
}

std::optional<bool> RowsAhead::starts_with_count() {
  // A count that looks like a row is at most 11111. More boards than that, and it was a row.
  constexpr std::size_t kMostRows = (11111 + 1) * kBoardSide;
  constexpr int kClearLead = 4;
  constexpr int kRowsLeftOver = 3;

  int flaws_as_row = 0;
  int flaws_as_count = 0;
  for (std::size_t first = 0; has(first + kBoardSide); first += kBoardSide) {
    flaws_as_row += flaws_of(read_board(board(first)));
    if (has(first + 1 + kBoardSide)) flaws_as_count += flaws_of(read_board(board(first + 1)));
    const bool is_clear =
        first >= kMostRows || std::abs(flaws_as_row - flaws_as_count) >= kClearLead;
    if (is_clear && !ran_out_) return flaws_as_count < flaws_as_row;
  }
  if (must_wait()) return std::nullopt;
  if (rows_.size() % kBoardSide != 0) flaws_as_row += kRowsLeftOver;
  if (rows_.size() % kBoardSide != 1) flaws_as_count += kRowsLeftOver;

  // In a pause, commit only to a reading that has something to answer.
  const bool is_flawless = std::min(flaws_as_row, flaws_as_count) == 0;
  const bool can_answer = rows_.size() >= (is_flawless ? 1 : 2) * kBoardSide;
  if (!is_closed() && !can_answer) return std::nullopt;
  return flaws_as_count <= flaws_as_row;
}

}  // namespace strata::puzzles
