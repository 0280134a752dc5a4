#include "puzzles/cases/row_grouping.hpp"

#include <algorithm>

namespace strata::puzzles {
namespace {

// Wrong pieces cost little, or a file that is full of them would be regrouped by chance.
constexpr int kWrongPieces = 2;
constexpr int kStrayWords = 4;
constexpr int kDamagedRow = 6;
constexpr int kLostRow = RowGrouping::kLostRow;
constexpr int kLostRows = 11;
constexpr int kSpareRows = 12;
constexpr int kNoGroup = 1 << 24;

struct RowTotals {
  explicit RowTotals(std::span<const Row> rows) {
    for (const Row& row : rows) {
      holes += row.holes;
      weight += row.weight;
      damaged += row.form != Row::Form::whole ? 1 : 0;
      no_rows += row.form == Row::Form::no_row ? 1 : 0;
      blanks += row.line.follows_blank && &row != rows.data() ? 1 : 0;
    }
    is_evenly_spaced = blanks == 0 || blanks == rows.size() - 1;
  }

  std::size_t holes = 0;
  std::uint64_t weight = 0;
  std::size_t damaged = 0;
  std::size_t no_rows = 0;
  std::size_t blanks = 0;
  bool is_evenly_spaced;
};

int cost_of_labels(const BoardSums& board, std::span<const Row> rows, const RowTotals& totals) {
  if (rows.size() == board.rows) {
    if (totals.damaged > 0 || totals.holes != board.holes) return kDamagedRow;
    return totals.weight == board.weight ? 0 : kWrongPieces;
  }
  if (rows.size() < board.rows) {
    const bool lacks_only_a_row =
        rows.size() == board.rows - 1 && totals.damaged == 0 && totals.holes <= board.holes;
    return lacks_only_a_row ? kLostRow : kLostRows;
  }
  if (rows.size() > board.rows + 1) return kSpareRows + 1;
  // A spare row at either end is a group of its own.
  const bool has_spare_row = std::ranges::any_of(rows.subspan(1, board.rows - 1), [&](auto& row) {
    return totals.damaged == (row.form == Row::Form::whole ? 0U : 1U) &&
           totals.weight - row.weight == board.weight;
  });
  return has_spare_row ? kLostRow : kSpareRows;
}

int cost_of_group(const BoardSums& board, std::span<const Row> rows, int cost_of_spacing) {
  if (rows.size() == 1 && rows[0].may_be_size) return 1;
  if (rows.size() == 1) return rows[0].form == Row::Form::no_row ? kStrayWords : kLostRow;
  const RowTotals totals(rows);
  if (2 * totals.no_rows > rows.size()) return kNoGroup;
  const int cost = cost_of_labels(board, rows, totals);
  if (totals.is_evenly_spaced) return totals.blanks == 0 ? cost : cost + cost_of_spacing;
  if (!board.may_hold_blanks) return kNoGroup;
  return cost + (cost == 0 ? kDamagedRow : kLostRow);
}

/// The cheapest ways to group the rows from one on.
struct BestGroupings {
  int cost = 0;
  /// A bit for each size that their first group can have.
  std::uint32_t sizes = 0;
  std::size_t boards = 0;
};

constexpr std::size_t kGroupSizes = 7;

/// Bit 0 is a group of one row, and the others count from three rows short of a board.
std::size_t group_size(const BoardSums& board, std::size_t bit) {
  return bit == 0 ? 1 : std::max<std::size_t>(board.rows + bit, 6) - 4;
}

/// From each row before `end`.
std::vector<BestGroupings> best_groupings(const BoardSums& board, std::span<const Row> rows,
                                          std::size_t end) {
  // Where every row is spaced, to charge for it would only favour the grouping with fewer boards.
  const auto is_spaced = [&](const Row& row) {
    return row.line.follows_blank || &row == rows.data();
  };
  const int cost_of_spacing = std::ranges::all_of(rows, is_spaced) ? 0 : 1;
  std::vector<BestGroupings> best(rows.size() + 1);
  for (std::size_t first = end; first-- > 0;) {
    BestGroupings& here = best[first] = {.cost = kNoGroup};
    for (std::size_t bit = 0; bit < kGroupSizes && first + group_size(board, bit) <= rows.size();
         ++bit) {
      const std::size_t size = group_size(board, bit);
      if (bit > 0 && size == group_size(board, bit - 1)) continue;
      int cost = cost_of_group(board, rows.subspan(first, size), cost_of_spacing);
      // However many rows a file lacks at its end, to be cut short is one fault.
      if (first + size == rows.size() && cost == kLostRows) cost = kLostRow + 1;
      cost += best[first + size].cost;
      if (cost < here.cost) here = {.cost = cost};
      if (cost > here.cost) continue;
      here.sizes |= 1U << bit;
      here.boards = best[first + size].boards + (size > 1 || board.rows == 2 ? 1 : 0);
    }
  }
  return best;
}

}  // namespace

std::size_t boards_in(const BoardSums& board, std::size_t rows) {
  const std::size_t left = rows % board.rows;
  return rows / board.rows + (left > 1 || left + 1 == board.rows ? 1 : 0);
}

BoardFit fit_of(const BoardSums& board, std::span<const Row> rows) {
  const RowTotals totals(rows);
  if (!totals.is_evenly_spaced || totals.damaged > 0 || totals.holes != board.holes) {
    return BoardFit::faulty;
  }
  return totals.weight == board.weight ? BoardFit::clean : BoardFit::wrong_pieces;
}

RowGrouping group_rows(const BoardSums& board, std::span<const Row> rows, bool may_go_on) {
  const std::size_t end = rows.size() - std::min(rows.size(), may_go_on ? board.rows - 1 : 0);
  const std::vector<BestGroupings> best = best_groupings(board, rows, end);

  // A group ends where all the cheapest groupings next agree.
  RowGrouping grouping{.cost = best[0].cost};
  std::vector<bool> is_reached(rows.size() + 1);
  for (std::size_t first = 0, last = 0; first < end; first = last) {
    std::size_t ways = 0;
    for (std::size_t at = first; at == first || at < last; ++at) {
      for (std::size_t bit = 0; bit < kGroupSizes && (at == first || is_reached[at]); ++bit) {
        if ((best[at].sizes >> bit & 1) == 0) continue;
        ++ways;
        is_reached[at + group_size(board, bit)] = true;
        last = std::max(last, at + group_size(board, bit));
      }
    }
    std::size_t boards = std::max(best[first].boards, best[last].boards + 1) - best[last].boards;
    const bool is_open = ways > 1 && may_go_on && last >= end;
    if (is_open) boards = std::max<std::size_t>(boards_in(board, last - first), 1);
    grouping.groups.push_back({first, last - first, ways > 1 ? boards : 0, is_open});
  }
  return grouping;
}

}  // namespace strata::puzzles
