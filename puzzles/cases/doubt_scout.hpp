// Among boards that begin or end alike, the rows after a lost one still make good boards, so the
// loss shows only where the likeness ends. That may be any distance ahead. In a regular file a
// second reader goes there first, and says which boards on the way are in doubt.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "puzzles/cases/rows_ahead.hpp"
#include "puzzles/cases/text_source.hpp"

namespace strata::puzzles {

/// How far back the boards could have been cut at another row. A shift is how many rows later.
class PossibleShifts {
 public:
  explicit PossibleShifts(const BoardSums& board) : board_(board), since_(board.rows) {}

  /// Nothing before this offset is in doubt.
  void restart(std::uint64_t offset);
  /// Takes the next group of rows, which starts at this offset.
  void add(std::span<const Row> rows, bool follows_blank, std::uint64_t offset, BoardFit worst);

  /// The offset from which nothing has ruled out this shift, or any shift.
  std::uint64_t since(std::size_t shift) const { return since_[shift]; }
  std::uint64_t earliest() const;

 private:
  BoardSums board_;
  std::vector<std::uint64_t> since_;
  /// The last group, if it was a good board. The text of its lines may be gone.
  std::vector<Row> last_;
};

/// What the main reader has just done.
struct ReadStretch {
  /// The stretch's records lie between these offsets in the file's text.
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  std::uint64_t lines_before = 0;
  /// The text that the reader has kept back.
  std::string_view rest;
  /// The reader has found boards in doubt itself.
  bool has_doubts = false;
  BoardFit worst_trusted = BoardFit::clean;
};

class DoubtScout {
 public:
  DoubtScout(const CaseLanguage& language, std::unique_ptr<TextSource> source);

  /// The doubts that touch the stretch. Stretches come in order, and few need any reading.
  std::vector<Doubt> doubts_in(const ReadStretch& stretch);

 private:
  bool begins_alike(std::string_view text, BoardFit worst);
  void jump_to(std::uint64_t offset, std::uint64_t lines_before);
  void take_text();
  /// Reads what the text in hand settles.
  void read_text(BoardFit worst);
  void note_doubt(std::span<const Row> group, std::size_t boards);

  std::unique_ptr<TextSource> source_;
  TextChunk chunk_;
  /// What is not yet settled, where that starts, and how many lines are above it.
  std::string text_;
  std::uint64_t offset_ = 0;
  std::uint64_t lines_ = 0;
  bool is_done_ = false;
  RowsAhead rows_;
  PossibleShifts shifts_;
  std::vector<Doubt> doubts_;
  /// The last group whose end was a guess, and where it starts.
  std::optional<RowGroup> open_group_;
  std::uint64_t open_offset_ = 0;
};

}  // namespace strata::puzzles
