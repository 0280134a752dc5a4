// What one line of a file of cases means, whatever stands around it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "puzzles/cases/lines.hpp"
#include "puzzles/cases/move_sequences.hpp"
#include "puzzles/cases/syntax.hpp"
#include "puzzles/encoding/key_codec.hpp"
#include "puzzles/notation/state_parser.hpp"
#include "puzzles/rules/puzzle.hpp"

namespace strata::puzzles {

struct Record {
  /// A stray line is an error but not a case, so it gets no answer. An ignored one is a warning.
  enum class Kind : std::uint8_t { state, pair, invalid, stray, ignored };

  /// Keeps the record's memory.
  void reset(std::uint64_t its_line) {
    kind = Kind::state;
    line = its_line;
    has_open_end = false;
    scramble_moves = UINT32_MAX;
    label_texts.clear();
    id.clear();
  }
  void reject(std::uint64_t its_line, std::string its_fault, Kind its_kind = Kind::invalid) {
    kind = its_kind;
    line = its_line;
    fault = std::move(its_fault);
  }
  bool is_valid() const { return kind == Kind::state || kind == Kind::pair; }

  Kind kind = Kind::state;
  State start;
  /// The B of a pair.
  State end;
  /// B has `?`, each as `kAnyCell`.
  bool has_open_end = false;
  /// About how many moves it was written as, if it is a scramble.
  std::uint32_t scramble_moves = UINT32_MAX;
  /// The line where the record starts, or where its fault is.
  std::uint64_t line = 0;
  std::string fault;
  /// Where the record's labels stand, if other labels in their places would be read alike.
  std::vector<std::string_view> label_texts;
  /// The case's name, if cases have names, and where that stands.
  std::string id;
  std::string_view id_text;
};

/// What a line holds, whether or not it is well formed.
struct LabelTally {
  std::size_t labels = 0;
  std::size_t others = 0;
  std::size_t holes = 0;
  /// The sum of the labels' weights.
  std::uint64_t weight = 0;

  std::size_t tokens() const { return labels + others; }
};

/// What all the readers of one puzzle share. Keeps a reference to the puzzle.
struct CaseLanguage {
  CaseLanguage(const Puzzle& its_puzzle, CaseSyntax its_syntax);

  /// Reads a case that is all on this line, and has no name.
  void read_line(const Line& line, Record& record) const;
  /// Reads one end of a case, or rejects the record.
  bool read_state(std::string_view text, const Line& line, State& state, Record& record) const;
  /// Makes the record a pair that ends at this text, if that is a state with `?`.
  bool read_open_end(std::string_view text, Record& record) const;

  /// A label of any set. Wildcards and the spellings of a hole are labels too.
  bool is_label(std::string_view token) const;
  /// The text holds both ends of a case.
  bool is_whole_pair(std::string_view text) const;
  /// The text is a case, or so much of one that to skip it would lose a case.
  bool resembles_case(std::string_view text) const;
  /// The text is meant as a scramble, or as the notation's other spelling.
  bool has_no_labels(std::string_view text) const;
  /// Such as `Case 7:`, a `//` comment, or a bracket that opens a list of cases.
  bool is_heading(const Line& line) const;
  /// `3` or `3 3`, as it may stand above a board.
  bool is_size(std::string_view text) const;

  LabelTally tally(std::string_view text) const;
  std::uint64_t weight_of(const State& state) const;
  bool has_goal_pieces(const State& state) const { return weight_of(state) == goal_weight; }

  const Puzzle& puzzle;
  const Model& model;
  CaseSyntax syntax;
  StateParser parser;
  StateParser end_parser;
  MoveSequences sequences;
  KeyCodec codec;
  /// A hash of each label. Two states hold the same pieces if their weights have the same sum.
  std::vector<std::uint64_t> weights;
  std::vector<std::size_t> goal_counts;
  std::uint64_t goal_weight;
  /// For each ASCII character, if a board's labels are characters.
  std::vector<LabelTally> byte_tallies;
  /// A state may be written as the rows of its board.
  bool has_grids;
  /// Tests turn the fast path off.
  bool uses_layouts;
};

/// A line's content, but in `Case #7:` the number is no comment.
std::string_view heading_text(const Line& line);

/// The digits that a heading's text ends in, before its colon, if something stands before them.
std::string_view heading_number(std::string_view text);

// The flag that would make an invalid case valid. None is named if it could misread the case.

/// For a state of the right length with an unknown label. Empty, or the end of a message.
std::string_view hint_for_labels(const CaseLanguage& language, std::string_view text);

/// For a line that is a case after its first field. Empty, or the end of a message.
std::string_view hint_for_ids(const CaseLanguage& language, const Line& line);

}  // namespace strata::puzzles
