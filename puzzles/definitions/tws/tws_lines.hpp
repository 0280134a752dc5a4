// The words and numbers that .tws definitions and scramble files are made of.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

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

}  // namespace strata::puzzles
