// From text to packed cases: by a learned layout where one fits, and by the tolerant reader where
// none does.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "puzzles/cases/case_list.hpp"
#include "puzzles/cases/record_layout.hpp"
#include "puzzles/cases/record_reader.hpp"

namespace strata::puzzles {

/// For one thread at a time.
class CaseReader {
 public:
  explicit CaseReader(const CaseLanguage& language) : language_(language), records_(language) {}

  /// Appends records until the text settles no more, or the cursor has reached `stop`. The doubts'
  /// offsets are in the cursor's text.
  void read(const FileHeader& header, FileHabits& habits, LineCursor& cursor, CaseList& list,
            std::size_t stop = SIZE_MAX, std::span<const Doubt> doubts = {});

  /// A guess at where an early record ends, in text that starts at any byte of a file.
  /// `likely` is where one might start.
  std::optional<std::size_t> find_boundary(const FileHeader& header, FileHabits habits,
                                           std::string_view text, std::size_t likely);

  /// How many cases the layouts have read.
  std::size_t cases_by_layouts() const { return cases_by_layouts_; }

 private:
  std::size_t read_fitting(LayoutLimits limits, LineCursor& cursor, CaseList& list) const;
  bool read_by_layouts(LineCursor& cursor, CaseList& list, std::size_t stop);
  void learn(const Record& record, std::string_view text);
  void append(Record& record, CaseList& list) const;

  const CaseLanguage& language_;
  RecordReader records_;
  /// The layouts, newest first. They hold only in files with `habits_`.
  std::vector<RecordLayout> layouts_;
  FileHabits habits_;
  std::size_t lessons_ = 0;
  std::size_t cases_by_layouts_ = 0;
  CaseList cases_ahead_;
};

}  // namespace strata::puzzles
