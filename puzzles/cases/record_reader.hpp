// The one tolerant reader, which cuts a text into records and so defines what a file of cases
// means. What it does depends only on the header, the file's habits and the text from there on, so
// reading can start wherever a call has ended.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "puzzles/cases/header.hpp"
#include "puzzles/cases/rows_ahead.hpp"

namespace strata::puzzles {

/// What the records so far have shown about their file.
struct alignas(4) FileHabits {
  bool blanks_end_pairs = false;
  /// So many boards hold the wrong pieces that another is no sign of a lost row.
  bool has_wrong_pieces = false;
  /// A Magic Squares sheet has been written as two rows, which gets one warning.
  bool has_sheet_in_rows = false;
  friend bool operator==(FileHabits, FileHabits) = default;
};

class RecordReader {
 public:
  explicit RecordReader(const CaseLanguage& language) : language_(language), rows_(language) {}

  /// Must come before each text. A reader that skims looks no further than the record in hand.
  void begin(const FileHeader& header, bool skims = false);

  /// The next record, or several that were decided together, valid until the next call. Empty,
  /// with only blank lines and headings passed, if the text does not settle another.
  std::span<Record> read(LineCursor& cursor, FileHabits& habits);

 private:
  // Each starts with the cursor after the record's first line, and returns false if it must wait.
  bool read_shape(const Line& first, LineCursor& cursor, FileHabits& habits);
  bool read_boards(const Line& first, LineCursor& cursor, FileHabits& habits);
  bool read_column(const Line& first, LineCursor& cursor, Record& record) const;

  bool starts_board(const Line& line) const;
  void read_group(std::span<const Row> rows, const RowGroup& group);
  Record& add_record(std::uint64_t line);

  const CaseLanguage& language_;
  const FileHeader* header_ = nullptr;
  bool skims_ = false;
  RowsAhead rows_;
  /// The first `count_` are in use.
  std::vector<Record> records_;
  std::size_t count_ = 0;
};

}  // namespace strata::puzzles
