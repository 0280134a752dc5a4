// From text to packed cases: by a learned layout where one fits, and by the tolerant reader where
// none does.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "puzzles/cases/case_list.hpp"
#include "puzzles/cases/layout.hpp"
#include "puzzles/cases/record_reader.hpp"

namespace strata::puzzles {

/// What the readers of one puzzle share. Keeps a reference to the model.
struct CaseLanguage {
  CaseLanguage(const Model& its_model, CaseSyntax its_syntax);

  const Model& model;
  CaseSyntax syntax;
  StateParser parser;
  KeyCodec codec;
  std::vector<std::size_t> goal_counts;
  /// Null if every record takes the tolerant reader.
  LayoutKernel kernel;
};

/// For one thread at a time.
class CaseReader {
 public:
  explicit CaseReader(const CaseLanguage& language)
      : language_(language), records_(language.model, language.syntax, language.parser) {}

  /// Appends records until the text settles no more, or the cursor has reached `stop`.
  void read(const FileHeader& header, LineCursor& cursor, CaseList& list,
            std::size_t stop = SIZE_MAX);

  /// A guess at where an early record ends, in text that starts at any byte of a file.
  /// `likely` is where one might start.
  std::optional<std::size_t> find_boundary(const FileHeader& header, std::string_view text,
                                           std::size_t likely);

 private:
  bool read_by(const Layout& layout, LineCursor& cursor, CaseList& list) const;
  bool read_by_any_layout(LineCursor& cursor, CaseList& list) const;
  void learn();
  /// Returns whether the record is valid and has the right pieces.
  bool append(CaseList& list);
  void reject_banned(const State& state);
  std::optional<LabelId> miscounted_label(const State& state);
  bool is_clean();

  const CaseLanguage& language_;
  RecordReader records_;
  Record record_;
  std::vector<std::size_t> counts_;
  std::vector<Layout> layouts_;
  std::size_t lessons_ = 0;
};

}  // namespace strata::puzzles
