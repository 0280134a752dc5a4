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

class ClaimReader {
 public:
  ClaimReader(const std::string& path, const Judge* judge);

  /// The answer to the next case, whose number and name these are. Empty at the end of the file.
  std::optional<Claim> next(std::uint64_t case_number, std::optional<std::string_view> id);
  /// Anything but blank lines is left.
  bool has_more();

 private:
  /// Valid until the call after a `pop`, which moves past it.
  const std::optional<puzzles::Line>& peek();
  void pop() { line_.reset(); }
  /// Valid until the next call.
  std::string_view tidy(std::string_view line);

  std::optional<Claim> read_status(std::string_view line) const;
  Claim read_judged(std::string_view line, std::uint64_t case_number);
  void read_letters(Claim& claim);

  const Judge* judge_;
  puzzles::TextSource source_;
  puzzles::TextBlock block_;
  std::string text_;
  std::uint64_t earlier_lines_ = 0;
  puzzles::LineCursor cursor_{{}, puzzles::Ending::more};
  std::optional<puzzles::Line> line_;
  std::string tidied_;
};

}  // namespace strata::batch
