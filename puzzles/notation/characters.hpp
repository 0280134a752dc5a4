// The kinds of character that states and scrambles share.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace strata::puzzles {

inline constexpr std::string_view kOpeningBrackets = "[({";
inline constexpr std::string_view kClosingBrackets = "])}";

constexpr bool is_one_of(char character, std::string_view characters) {
  return std::ranges::find(characters, character) != characters.end();
}

constexpr char closing_bracket(char opening) {
  return kClosingBrackets[kOpeningBrackets.find(opening)];
}

constexpr bool is_ascii_digit(char character) { return character >= '0' && character <= '9'; }

constexpr bool is_ascii_letter(char character) {
  return (character | ' ') >= 'a' && (character | ' ') <= 'z';
}

/// Changes only ASCII letters.
inline std::string in_lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& each : lowered) each = is_ascii_letter(each) ? static_cast<char>(each | ' ') : each;
  return lowered;
}

/// Takes the characters that pass the test off the front.
template <class Test>
constexpr std::string_view take_while(std::string_view& text, Test test) {
  const std::string_view taken(text.begin(), std::ranges::find_if_not(text, test));
  text.remove_prefix(taken.size());
  return taken;
}

/// Takes the first character off the front if it is one of these.
constexpr bool take_one_of(std::string_view& text, std::string_view characters) {
  if (text.empty() || !is_one_of(text.front(), characters)) return false;
  text.remove_prefix(1);
  return true;
}

// The marks that word processors and web pages put in place of ASCII ones.

class TypesetMarks {
 public:
  /// The marks in this name of a label or a move stand for themselves.
  void keep_those_in(std::string_view name);

  /// The text with plain minus signs, primes, quotes and spaces. It may lie in `storage`.
  std::string_view plain(std::string_view text, std::string& storage) const;

 private:
  /// A bit for each mark.
  unsigned kept_ = 0;
};

}  // namespace strata::puzzles
