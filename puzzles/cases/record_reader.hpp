// The one tolerant reader, which cuts a text into records and so defines what a file of cases
// means. What it does depends only on the header, the file's habits and the text from there on, so
// reading can start wherever a call has ended.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "puzzles/cases/columns.hpp"
#include "puzzles/cases/header.hpp"
#include "puzzles/cases/rows_ahead.hpp"

namespace strata::puzzles {

/// What the records so far have shown about their file.
struct alignas(4) FileHabits {
  bool blanks_end_pairs = false;
  /// So many boards hold the wrong pieces that another is no sign of a lost row.
  bool has_wrong_pieces = false;

  BoardFit worst_trusted() const {
    return has_wrong_pieces ? BoardFit::wrong_pieces : BoardFit::clean;
  }
  friend bool operator==(FileHabits, FileHabits) = default;
};

class RecordReader {
 public:
  explicit RecordReader(const CaseLanguage& language)
      : language_(language), rows_(language), columns_(language) {}

  /// Must come before each text. A reader that skims looks no further than the record in hand.
  void begin(const FileHeader& header, bool skims = false, std::span<const Doubt> doubts = {});

  /// The next record, or several that were decided together, valid until the next call. Empty,
  /// with only blank lines and headings passed, if the text does not settle another.
  std::span<Record> read(LineCursor& cursor, FileHabits& habits);
  /// Since `begin`, some rows have made boards in more than one way.
  bool has_met_doubt() const { return has_met_doubt_; }

 private:
  // Each `read_` starts after the record's first line, and returns false if it needs more text.
  bool read_paired(const Line& first, LineCursor& cursor, FileHabits& habits);
  bool read_shape(const Line& first, LineCursor& cursor, FileHabits& habits);
  bool read_boards(const Line& first, LineCursor& cursor, FileHabits& habits);
  bool read_column(const Line& first, LineCursor& cursor, Record& record) const;

  bool starts_board(const Line& line) const;
  bool is_line_pair(const Line& first, LineCursor after) const;
  void pair_up(std::size_t first, bool is_whole);
  void reject_lone_start();
  void reject_if_doubted(const Line& first, Record& record) const;
  void read_group(std::span<const Row> rows, const RowGroup& group);
  Record& add_record(std::uint64_t line);

  const CaseLanguage& language_;
  const FileHeader* header_ = nullptr;
  bool skims_ = false;
  std::span<const Doubt> doubts_;
  bool has_met_doubt_ = false;
  RowsAhead rows_;
  ColumnReader columns_;
  /// Among pairs, the record that still lacks its target.
  std::optional<std::size_t> open_start_;
  /// The first `count_` are in use.
  std::vector<Record> records_;
  std::size_t count_ = 0;
};

}  // namespace strata::puzzles
