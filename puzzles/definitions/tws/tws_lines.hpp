// The words and numbers that .tws definitions and scramble files are made of.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

namespace strata::puzzles {

/// Takes the next word off the front of a line. Empty at its end.
std::string_view take_tws_word(std::string_view& line);

struct TwsLine {
  /// Counts from 1.
  std::size_t number = 0;
  /// Never empty.
  std::vector<std::string_view> words;

  /// Throws LineFault, which shows `form`, unless the line has from `least` to `most` words.
  void expect_words(std::size_t least, std::size_t most, std::string_view form) const;

  /// The word at `index`. Throws LineFault, which calls it `what`, unless it is such a number.
  unsigned number_at(std::size_t index, std::size_t least, std::size_t most,
                     std::string_view what) const;

  /// The words from `first` on, split again at commas.
  std::vector<std::string_view> moves_from(std::size_t first) const;
};

/// Steps through lines, past blank ones and comments.
class TwsLines {
 public:
  explicit TwsLines(std::span<const std::string_view> lines) : lines_(lines) {}

  std::optional<TwsLine> next();

  /// The next line of the block that `opening` began, or nothing at its End. Throws LineFault if
  /// the End is missing.
  std::optional<TwsLine> next_within(const TwsLine& opening);

 private:
  std::span<const std::string_view> lines_;
  std::size_t taken_ = 0;
};

// What ksolve and ksolve+ have beyond the .tws format, in definitions and in scramble files.

struct KsolveKeyword {
  std::string_view name;
  /// Its lines run to an End.
  bool opens_block = false;
  bool changes_answers = false;
  std::string_view instead;

  /// The cause of a refusal if it changes the answers, and otherwise a note.
  std::string message() const {
    if (!changes_answers) return fmt::format("ksolve's {} is ignored: {}", name, instead);
    return fmt::format("ksolve's {} would change the answers, and is not supported{}{}", name,
                       instead.empty() ? "" : ": remove it, and ", instead);
  }
};

inline constexpr std::array<KsolveKeyword, 11> kKsolveKeywords{{
    {"Slack", false, false, "strata gives shortest solutions only"},
    {"HTM", false, false, "--metric chooses the metric, and half is the default"},
    {"ParallelMoves", true, false, "it is only a hint for the search"},
    {"Multiplicators", true, false, "every move has its powers"},
    {"QTM", false, true, "use --metric quarter"},
    {"MaxDepth", false, true, "use --max-depth"},
    {"Ignore", true, true, "use --goal with a ? for each ignored piece"},
    {"MoveLimits", true, true, "use --moves to leave moves out"},
    {"Block", true, true},
    {"ForbiddenPairs", true, true},
    {"ForbiddenGroups", true, true},
}};

/// Null for any other word.
inline const KsolveKeyword* find_ksolve_keyword(std::string_view word) {
  const auto* found = std::ranges::find(kKsolveKeywords, word, &KsolveKeyword::name);
  return found == kKsolveKeywords.end() ? nullptr : found;
}

}  // namespace strata::puzzles
