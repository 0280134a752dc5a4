// Reading one file's chunks in parallel. A chunk begins at any byte, so `parse` guesses where a
// record starts and reads on from there. `stitch` then reads the few records across the chunk's
// edge, in file order. If those end where the guess was, the guess was right; if not, it reads the
// chunk again. A guess can cost time but never change a result.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "puzzles/cases/case_list.hpp"
#include "puzzles/cases/case_reader.hpp"
#include "puzzles/cases/doubt_scout.hpp"
#include "puzzles/cases/text_source.hpp"

namespace strata::puzzles {

struct CaseChunk : TextChunk {
  explicit CaseChunk(const CaseLanguage& language) : reader(language) {}

  void clear_lists() {
    for (CaseList& list : lists) list.clear();
  }

  /// The cases across the edge with the last chunk, and those after the guess.
  std::array<CaseList, 2> lists;

  CaseReader reader;
  std::optional<std::size_t> guess;
  FileHabits habits_guessed;
  /// How far `parse` got from the guess.
  FileHabits habits_parsed;
  std::size_t bytes_parsed = 0;
  std::uint64_t lines_parsed = 0;
};

class CaseStitcher {
 public:
  /// Given the source of the chunks, the stitcher looks ahead there for boards in doubt.
  CaseStitcher(const CaseLanguage& language, std::string file, DiagnosticLog& log,
               const TextSource* source = nullptr);

  /// Until the header has been read, chunks must be parsed and stitched one at a time.
  bool has_header() const { return header_.has_value(); }

  /// Guesses where the chunk's first record starts, and reads on. Any thread may, during `stitch`.
  void parse(CaseChunk& chunk) const;
  /// Takes the chunks in order, and completes their lists.
  void stitch(CaseChunk& chunk);
  /// The input has paused: fills the chunk with the cases that were kept back to look ahead.
  void settle(CaseChunk& chunk);

  /// Throws InputError if the text that is kept back has grown past any record's length.
  void check_length() const { refuse_if_overlong(carry_.size(), file_, lines_ + 1); }
  bool is_overlong() const { return carry_.size() > kLongestRecord; }

 private:
  /// Passes the chunk's cases as they were parsed, unless the guess was wrong or some are in doubt.
  bool follow_guess(CaseChunk& chunk, std::string_view text);
  void read_carry(Ending ending, CaseChunk& chunk);
  std::vector<Doubt> doubts_in(const CaseChunk& chunk, std::uint64_t begin, std::uint64_t lines,
                               std::string_view rest, FileHabits habits);
  void pass(const CaseList& list, std::uint64_t lines);
  void note_boundary(const CaseChunk& chunk);
  void check_end() const;
  void read_first_lines(LineCursor& cursor);

  const CaseLanguage& language_;
  CaseReader reader_;
  std::string file_;
  DiagnosticLog& log_;
  std::optional<FileHeader> header_;
  std::optional<DoubtScout> scout_;
  std::atomic<FileHabits> habits_;
  /// The text after the last record.
  std::string carry_;
  /// `carry_` is not read again until it is this long, or the input pauses or ends.
  std::atomic<std::size_t> next_try_ = 0;
  bool ended_in_return_ = false;
  std::uint64_t lines_ = 0;
  std::uint64_t cases_ = 0;
  /// Where a recent record ended and how long records then were, to guide guesses.
  std::atomic<std::uint64_t> boundary_ = 0;
  std::atomic<std::uint64_t> stride_ = 0;
};

}  // namespace strata::puzzles
