// Someone's answers, read back from the text format or a judge's.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "puzzles/cases/lines.hpp"
#include "puzzles/cases/text_source.hpp"
#include "tools/batch/judges.hpp"

namespace strata::batch {

struct Claim {
  enum class Kind : std::uint8_t { solved, unreachable, beyond_limit, invalid, faulty };

  Kind kind = Kind::solved;
  /// The distance that it states, or the limit that it is beyond.
  std::optional<std::uint32_t> number;
  /// The moves as they were written.
  std::optional<std::string> moves;
  /// How many shortest paths it says there are.
  std::string count;
  /// Why a faulty claim is no answer at all.
  std::string fault;
};

/// The first word of a list of moves, which it takes off the front. Empty at the end.
std::string_view take_move(std::string_view& moves, bool is_one_letter);

class ClaimReader {
 public:
  ClaimReader(const std::string& path, const Judge* judge);

  /// The answer to the next case, whose number this is. Empty at the end of the file.
  std::optional<Claim> next(std::uint64_t case_number);
  /// Anything but blank lines is left.
  bool has_more();

 private:
  /// Valid until the next call. `pop` moves past it.
  std::optional<puzzles::Line> peek();
  void pop() { cursor_ = after_peek_; }

  std::optional<Claim> read_status(std::string_view line) const;
  Claim read_judged(std::string_view line, std::uint64_t case_number);
  void read_letters(Claim& claim);

  const Judge* judge_;
  puzzles::TextSource source_;
  puzzles::TextBlock block_;
  std::string text_;
  std::uint64_t earlier_lines_ = 0;
  puzzles::LineCursor cursor_{{}, puzzles::Ending::more};
  puzzles::LineCursor after_peek_ = cursor_;
};

}  // namespace strata::batch
