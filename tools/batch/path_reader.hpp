// The moves of an answer, as people write them: apart, run together, in the other case, or as a
// program prints a list.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "puzzles/cases/language.hpp"
#include "puzzles/encoding/lazy.hpp"
#include "puzzles/notation/move_words.hpp"

namespace strata::batch {

/// Keeps a reference to the language. Threads may share one.
class PathReader {
 public:
  /// A judge's paths are letters, exactly as the moves are named.
  PathReader(const puzzles::CaseLanguage& language, bool is_for_judge);
  PathReader(const PathReader&) = delete;
  PathReader& operator=(const PathReader&) = delete;

  /// Replaces `path` with the first move of each name, as far as the first word that it cannot
  /// read, which it returns.
  std::string_view read(std::string_view text, std::vector<puzzles::MoveId>& path) const;
  /// If not, the text is more likely a remark than a path with a slip in it.
  bool is_mostly_moves(std::string_view text) const;

 private:
  static constexpr puzzles::MoveId kUnknown = ~puzzles::MoveId{0};

  /// What only loosely written paths need.
  struct Spellings {
    /// `kUnknown` where names differ only in their case.
    std::unordered_map<std::string, puzzles::MoveId> by_lower_case;
    /// The move that each character means, if every name is one character.
    std::vector<puzzles::MoveId> by_letter;
    puzzles::MoveVocabulary vocabulary;
  };

  puzzles::MoveId find(std::string_view name) const;
  puzzles::MoveId find_in_either_case(std::string_view name, const Spellings& spellings) const;
  const Spellings& spellings() const;
  std::string_view without_brackets(std::string_view text) const;
  /// Appends nothing if it returns false.
  bool read_word(std::string_view word, std::vector<puzzles::MoveId>& path) const;

  const puzzles::CaseLanguage& language_;
  bool is_for_judge_;
  /// A scramble has more moves than are searched, and commutators.
  bool has_powers_;
  std::unordered_map<std::string_view, puzzles::MoveId> by_name_;
  std::array<puzzles::MoveId, 256> by_letter_;
  puzzles::Lazy<Spellings> spellings_;
};

}  // namespace strata::batch
