// Reads one state from its text.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "puzzles/model/state_text.hpp"
#include "puzzles/notation/characters.hpp"
#include "puzzles/notation/notation.hpp"
#include "puzzles/notation/state_grammar.hpp"

namespace strata::puzzles {

class StateParser {
 public:
  /// Keeps a reference to the model. Each of `0 x X * _` is read as `.`, unless it is a label.
  explicit StateParser(const Model& model, const Notation& notation = {});

  /// Also reads `3:?`, and `?` and `?:0` in the sets that have no label `?`.
  static StateParser with_wildcards(const Model& model, const Notation& notation = {});

  /// About how much memory a parser of this model holds.
  static std::size_t bytes_for(const Model& model);

  /// Fills `state`, or returns what is wrong with the text. Does not count the pieces.
  std::optional<std::string> parse(std::string_view text, State& state) const;

  /// The same without the notation's other spelling.
  std::optional<std::string> parse_labels(std::string_view text, State& state) const;
  /// The text is meant as that spelling, rightly or not.
  bool is_respelled(std::string_view text) const;

  /// The first step of `parse`. It reads nothing but short labels in ASCII marks, so a failure
  /// proves nothing.
  bool parse_plain(std::string_view text, State& state) const;

  /// The text without typeset marks. It may lie in `storage`.
  std::string_view plain_text(std::string_view text, std::string& storage) const {
    return typeset_.plain(text, storage);
  }
  /// What is wrong with the brackets and quotes, whatever the labels. Given `rows`, the marks must
  /// make so many.
  std::optional<std::string> check_marks(std::string_view text, std::size_t rows = 0) const;
  /// The text is read a character at a time.
  bool is_run_together(std::string_view text) const;
  /// It is so many labels, each a field of its own, and some are written as `3.0`.
  bool has_decimals(std::string_view text, std::size_t fields) const;
  /// Each label of this valid state is written as itself, and in its slot's turn.
  bool is_slot_by_slot(std::string_view text) const;

  /// Takes the next label off the front, with its twist. Empty at the end of the text.
  std::string_view take_token(std::string_view& text, bool by_character) const;
  std::size_t count_tokens(std::string_view text, bool by_character) const;
  std::optional<Cell> find_cell(std::string_view token, std::size_t set) const;
  /// Why `find_cell` finds none.
  std::string describe_token(std::string_view token, std::size_t set) const;

  /// How many labels a state has, a board's missing squares included.
  std::size_t places() const;
  /// So they may be run together.
  bool labels_are_characters() const { return labels_are_characters_; }

 private:
  struct Name {
    /// Its text of under eight bytes, as `codes_` has them. 0 in a free entry.
    std::uint64_t tail = 0;
    std::uint32_t set = 0;
    Cell cell;
  };

  void add_spellings(LabelId label, std::size_t set);
  std::size_t count_plain_labels(std::string_view text, bool by_character) const;
  bool finish_plain(std::string_view text, bool by_character, State& state) const;
  void follow_sheet(State& state) const;
  bool is_decimal_row(std::string_view text) const;
  bool find_cells(const std::uint64_t* tails, State& state) const;
  void add_name(const std::string& text, std::size_t set, Cell cell);
  std::size_t home_of(std::uint64_t tail, std::size_t set) const;
  std::uint64_t tail_of(std::string_view text) const;
  std::size_t entry_of(std::uint64_t tail, std::size_t set) const;
  std::optional<Cell> find_name(std::string_view text, std::size_t set) const;
  std::size_t gap_length(std::string_view text) const;
  std::optional<std::string> parse_cells(std::string_view text, bool by_character,
                                         State& state) const;

  const Model& model_;
  Notation notation_;
  /// 0 for a separator, and for a bracket that no label holds. Every other byte has a code of its
  /// own.
  std::array<std::uint8_t, 256> codes_{};
  ByteRoles roles_{};
  TypesetMarks typeset_;
  /// Open addressing.
  std::vector<Name> names_;
  /// By set and text, those that are too long for a `Name`.
  std::map<std::pair<std::size_t, std::string>, Cell> long_names_;
  bool labels_are_characters_ = true;
  bool has_twists_ = false;
  bool has_wildcards_ = false;
  /// Read by character, a row such as `1. 2. 3.` would have too many holes for this board.
  bool tells_decimal_rows_ = false;
  /// Pieces have two sides, so `-3` is `3:1`.
  bool has_signs_ = false;
};

}  // namespace strata::puzzles
