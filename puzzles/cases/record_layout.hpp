// The fast path. A layout says which bytes of a record are labels, where it has free text, and what
// all its other bytes are. It is learned from a record that the tolerant reader accepted, and takes
// only records that the tolerant reader would read in the same way.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "puzzles/cases/case_list.hpp"
#include "puzzles/cases/label_layout.hpp"
#include "puzzles/cases/language.hpp"

namespace strata::puzzles {

struct RecordLayout {
  static constexpr std::size_t kMostBytes = 2 * LabelLayout::kMostBytes;

  enum class FreeText : std::uint8_t { none, comment, number, id };
  /// So many fixed bytes and labels, and then free text.
  struct Part {
    std::size_t bytes = 0;
    FreeText then = FreeText::none;
    friend bool operator==(Part, Part) = default;
  };
  struct Side {
    std::size_t offset = 0;
    /// The first layout demands the goal's pieces. The second takes any, if a board has its holes.
    std::array<LabelLayout, 2> labels;
  };

  std::vector<Part> parts;
  /// The parts' bytes, with a zero for each label.
  std::string text;
  std::size_t lines = 0;
  /// One state, or the two of a pair.
  std::vector<Side> sides;
  /// A hole may be left out, as in an empty cell. Its place then holds this byte, from the next.
  std::optional<std::array<char, kMostBytes + 8>> bytes_after_holes;
  /// The tolerant reader would first want to see that more good records follow.
  bool looks_ahead = false;
};

/// `text` runs from the end of the record before this one to the end of this one.
std::optional<RecordLayout> learn_layout(const CaseLanguage& language, const Record& record,
                                         std::string_view text, bool blanks_end_pairs);

struct LayoutLimits {
  /// No record starts here or later.
  std::size_t stop = SIZE_MAX;
  std::size_t records = SIZE_MAX;
  /// Cases with the wrong pieces are read too, and counted as warnings.
  bool takes_any_pieces = false;
};

/// Appends some of the records at the cursor that fit, and returns how many.
std::size_t read_by_layout(const CaseLanguage& language, const RecordLayout& layout,
                           const LayoutLimits& limits, LineCursor& cursor, CaseList& list);

}  // namespace strata::puzzles
