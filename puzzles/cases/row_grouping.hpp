// Which rows make up which board. Nothing need mark where a board ends, so after a lost or a spare
// row the evidence is which grouping gives boards with the right pieces. Each fault has a cost, and
// the cheapest grouping wins. Where the cheapest ones disagree, the boards are in doubt.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "puzzles/cases/lines.hpp"

namespace strata::puzzles {

struct Row {
  enum class Form : std::uint8_t { whole, damaged, no_row };

  Line line;
  Form form = Form::whole;
  /// On a board of two columns, its size can look like a row.
  bool may_be_size = false;
  std::size_t holes = 0;
  /// As `CaseLanguage` weighs labels.
  std::uint64_t weight = 0;
};

/// What the rows of a board add up to.
struct BoardSums {
  std::size_t rows = 0;
  std::size_t holes = 0;
  std::uint64_t weight = 0;
  /// A blank line need not end a board.
  bool may_hold_blanks = false;
};

/// A short board counts, and a lone spare row does not.
std::size_t boards_in(const BoardSums& board, std::size_t rows);

/// How well some rows serve as one board, from best to worst.
enum class BoardFit : std::uint8_t { clean, wrong_pieces, faulty };

BoardFit fit_of(const BoardSums& board, std::span<const Row> rows);

struct RowGroup {
  std::size_t first = 0;
  std::size_t rows = 0;
  /// How many boards these rows make, if they do so in more than one way.
  std::size_t boards_in_doubt = 0;
  /// The groupings still differ where the rows run out, so this group's last row is a guess.
  bool is_open = false;
};

struct RowGrouping {
  /// The cost of one lost or spare row.
  static constexpr int kLostRow = 8;

  int cost = 0;
  std::vector<RowGroup> groups;
};

/// If more rows may follow, those at the end that are too few for a board are in no group.
RowGrouping group_rows(const BoardSums& board, std::span<const Row> rows, bool may_go_on);

}  // namespace strata::puzzles
