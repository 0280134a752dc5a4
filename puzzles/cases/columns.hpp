// Cases that lie in some of the columns of a CSV file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "puzzles/cases/header.hpp"

namespace strata::puzzles {

/// As `read_header`, and plans the columns. Throws InputError if the header lacks a column.
std::optional<FileHeader> read_csv_header(const CaseLanguage& language, const std::string& file,
                                          LineCursor& cursor);

/// For one thread at a time.
class ColumnReader {
 public:
  explicit ColumnReader(const CaseLanguage& language) : language_(language) {}

  /// Reads the row that `first` starts, which the cursor has passed. False if that needs more text.
  bool read(const ColumnPlan& plan, const Line& first, LineCursor& cursor, Record& record);

  /// Among pairs: the columns are those of two states, a start and its target.
  bool rows_hold_pairs() const;

  /// Of the last row: all its fields, and the text of its case.
  const std::vector<std::string>& fields() const { return fields_; }
  const std::string& case_text() const { return text_; }

 private:
  void join_fields(const ColumnPlan& plan);

  const CaseLanguage& language_;
  std::vector<std::string> fields_;
  std::string text_;
};

}  // namespace strata::puzzles
