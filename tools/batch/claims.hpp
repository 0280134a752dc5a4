// Someone's answers, read back from the text format or a judge's.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "puzzles/cases/lines.hpp"
#include "puzzles/cases/text_source.hpp"
#include "tools/batch/judges.hpp"

namespace strata::batch {

/// It refers to the text that it was read from.
struct Claim {
  enum class Kind : std::uint8_t { solved, unreachable, beyond_limit, invalid, undecided, faulty };

  Kind kind = Kind::solved;
  /// The length that it states, or the limit that it is beyond.
  std::optional<std::uint32_t> number;
  /// The moves as they were written.
  std::optional<std::string_view> moves;
  /// How many shortest paths it says there are.
  std::string_view count;
  /// Why it is wrong, or no answer at all.
  std::string fault;
  /// The file had ended, which is right only for a path of no letters.
  bool is_missing = false;
  /// The A of `A..B`, which says only that the distance lies between this and `number`.
  std::optional<std::uint32_t> at_least;
};

inline constexpr const char* kMissingAnswer = "the answer is missing";

/// Whether a line of text may be moves alone, with no length before them.
enum class BarePaths : std::uint8_t { refused, allowed };

/// Throws std::invalid_argument if both would be read from standard input.
void require_one_standard_input(std::span<const std::string> cases, const std::string& answers);

/// Reads one answer as an AnswerSplitter gave it, and tidies its text in place. The number and the
/// name are those of its case.
Claim read_claim(std::span<char> answer, const Judge* judge, std::uint64_t case_number,
                 std::optional<std::string_view> id, BarePaths bare = BarePaths::refused);

/// Cuts a file into answers, which is the part of reading them that must go in order.
class AnswerSplitter {
 public:
  AnswerSplitter(const std::string& path, const Judge* judge);

  /// Appends the next answer: a line and, for some judges, a line end and the letters of its path.
  /// For a judge, a line end in front stands for blank lines above. False at the end of the file.
  bool next(puzzles::TextBuffer& out);
  /// Anything but blank lines is left.
  bool has_more();

 private:
  /// Valid until the call after a `pop`, which moves past it.
  const std::optional<puzzles::Line>& peek();
  void pop() { line_.reset(); }
  bool is_at_blank();
  void append_letters(puzzles::TextBuffer& out);

  const Judge* judge_;
  puzzles::TextSource source_;
  puzzles::TextChunk block_;
  std::string text_;
  std::uint64_t earlier_lines_ = 0;
  puzzles::LineCursor cursor_{{}, puzzles::Ending::more};
  std::optional<puzzles::Line> line_;
};

}  // namespace strata::batch
