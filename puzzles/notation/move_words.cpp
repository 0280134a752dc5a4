#include "puzzles/notation/move_words.hpp"

#include <algorithm>

#include "puzzles/notation/characters.hpp"
#include "puzzles/text/number.hpp"

namespace strata::puzzles {
namespace {

/// The digits of any 64-bit number, and a prime.
constexpr std::size_t kLongestAmount = 21;

bool is_scramble_blank(char character) { return is_one_of(character, " \t\r\n"); }

bool is_in_amount(char character) { return is_ascii_digit(character) || character == '\''; }

bool starts_with_scramble_mark(std::string_view text) {
  return !is_ascii_letter(text.front()) &&
         (is_one_of(text.front(), "()[]{},:;\"") || text.starts_with("//"));
}

bool ends_scramble_word(std::string_view rest) {
  return rest.empty() || is_scramble_blank(rest.front()) || starts_with_scramble_mark(rest);
}

bool has_shape_of_one_move(std::string_view word) {
  take_while(word, is_ascii_digit);  // a layer
  const std::string_view letters = take_while(word, is_ascii_letter);
  if (letters.empty()) return false;
  if (word.empty()) return letters.size() == 1 || letters.substr(1) == "w";
  constexpr std::size_t kMostCapitals = 3;
  const bool are_capitals = letters.size() <= kMostCapitals &&
                            std::ranges::all_of(letters, [](char each) { return each <= 'Z'; });
  if (letters.size() > 1 && letters.substr(1) != "w" && !are_capitals) return false;
  take_while(word, is_ascii_digit);
  if (take_one_of(word, "_-")) {  // a second slot or square
    if (!word.empty() && is_ascii_letter(word.front())) word.remove_prefix(1);
    take_while(word, is_ascii_digit);
  }
  return word.find_first_not_of("'+-") == std::string_view::npos;
}

}  // namespace

void MoveVocabulary::add_name(std::string_view name) {
  longest_name = std::max(longest_name, name.size());
  typeset.keep_those_in(name);
  for (; !name.empty(); name.remove_prefix(1))
    has_marks_in_names |= starts_with_scramble_mark(name);
}

std::optional<Amount> take_amount(std::string_view& text) {
  const std::string_view digits = take_while(text, is_ascii_digit);
  const std::optional times = digits.empty() ? 1 : parse_integer<std::uint64_t>(digits);
  if (!times) return std::nullopt;
  return Amount{*times, take_one_of(text, "'")};
}

ScrambleWord peek_scramble_word(std::string_view text, const MoveVocabulary& vocabulary) {
  using Kind = ScrambleWord::Kind;
  take_while(text, is_scramble_blank);
  if (text.empty()) return {Kind::end, text};
  if (vocabulary.has_marks_in_names) {
    std::string_view name = text.substr(0, vocabulary.longest_name + kLongestAmount);
    for (name = name.substr(0, name.find_first_of(" \t\r\n,")); !name.empty();
         name.remove_suffix(1)) {
      if (ends_scramble_word(text.substr(name.size())) && vocabulary.has(name))
        return {Kind::move, name};
    }
  }
  if (text.starts_with("//")) return {Kind::comment, text.substr(0, text.find('\n'))};
  if (starts_with_scramble_mark(text)) return {Kind::mark, text.substr(0, 1)};
  std::size_t length = 1;
  while (!ends_scramble_word(text.substr(length))) ++length;
  text = text.substr(0, length);
  return {vocabulary.has(text) ? Kind::move : Kind::other, text};
}

Splits split_moves(std::string_view word, const MoveVocabulary& vocabulary,
                   std::vector<std::string_view>& moves) {
  // For each start of the word, its splits, and the length of the last move in one of them.
  struct Prefix {
    Splits splits = Splits::none;
    std::uint16_t last = 0;
  };
  std::vector<Prefix> prefixes(word.size() + 1);
  prefixes[0].splits = Splits::one;
  for (std::size_t begin = 0; begin < word.size(); ++begin) {
    if (prefixes[begin].splits == Splits::none) continue;
    const std::string_view rest = word.substr(begin, vocabulary.longest_name + kLongestAmount);
    for (std::size_t length = 1; length <= rest.size(); ++length) {
      if (length > vocabulary.longest_name && !is_in_amount(rest[length - 1])) break;
      if (!vocabulary.has(rest.substr(0, length))) continue;
      Prefix& next = prefixes[begin + length];
      next = {next.splits == Splits::none ? prefixes[begin].splits : Splits::several,
              static_cast<std::uint16_t>(length)};
    }
  }
  moves.clear();
  if (prefixes.back().splits != Splits::one) return prefixes.back().splits;
  for (std::size_t end = word.size(); end > 0; end -= prefixes[end].last) {
    moves.push_back(word.substr(end - prefixes[end].last, prefixes[end].last));
  }
  std::ranges::reverse(moves);
  return Splits::one;
}

bool is_shaped_like_moves(std::string_view word, const MoveVocabulary& vocabulary) {
  if (has_shape_of_one_move(word)) return true;
  constexpr std::size_t kKnownForEachSlip = 3;
  std::size_t known = 0;
  std::size_t amounts = 0;
  for (const char& each : word) {
    known += vocabulary.has({&each, 1}) ? 1 : 0;
    amounts += is_in_amount(each) && vocabulary.has_powers ? 1 : 0;
  }
  const std::size_t slips = word.size() - std::min(word.size(), known + amounts);
  return known > 0 && known + amounts >= kKnownForEachSlip * slips;
}

}  // namespace strata::puzzles
