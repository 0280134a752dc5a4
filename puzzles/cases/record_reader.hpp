// The one tolerant reader, which defines what a file of cases means. What it makes of a record
// depends only on the header and on the text from there on, so reading can start at any record.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "puzzles/cases/board_rows.hpp"
#include "puzzles/cases/header.hpp"
#include "puzzles/model/state_text.hpp"

namespace strata::puzzles {

struct Record {
  /// A stray line is an error but not a case, so it gets no answer.
  enum class Kind : std::uint8_t { state, pair, invalid, stray };

  Kind kind = Kind::state;
  State start;
  /// The B of a pair.
  State end;
  /// Where it starts, or where its fault is.
  std::uint64_t line = 0;
  std::string fault;
  /// The text of one state, if any text that differs only in its labels reads the same way.
  std::string_view pattern;
  bool is_board = false;
};

/// Keeps references to its arguments.
class RecordReader {
 public:
  RecordReader(const Model& model, const CaseSyntax& syntax, const StateParser& parser)
      : model_(model), syntax_(syntax), parser_(parser) {}

  /// Returns false, with only blank lines passed, if the text does not settle another record.
  bool read(const FileHeader& header, LineCursor& cursor, Record& record);

 private:
  // Each starts with the cursor after the record's first line.
  bool read_shape(const FileHeader& header, const Line& first, LineCursor& cursor, Record& record);
  bool read_rows(const FileHeader& header, const Line& first, LineCursor& cursor, Record& record);
  bool read_pair(const Line& first, LineCursor& cursor, Record& record) const;
  bool read_wrapped(const Line& first, LineCursor& cursor, Record& record) const;
  bool read_entry(const Line& first, LineCursor& cursor, Record& record) const;
  bool skip_unknown_entry(const Line& first, LineCursor& cursor, Record& record) const;
  void read_line(const Line& line, Record& record) const;
  bool read_state(std::string_view text, const Line& line, State& state, Record& record) const;

  const Model& model_;
  const CaseSyntax& syntax_;
  const StateParser& parser_;
  RowsAhead rows_;
};

}  // namespace strata::puzzles
