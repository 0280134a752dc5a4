#include "puzzles/cases/titles.hpp"

#include <algorithm>
#include <bitset>
#include <cstddef>
#include <string>
#include <vector>

#include "puzzles/definitions/source_text.hpp"
#include "puzzles/notation/characters.hpp"

namespace strata::puzzles {
namespace {

/// Any byte outside ASCII is taken to be part of a letter.
bool is_letter_byte(char byte) { return is_ascii_letter(byte) || (byte & 0x80) != 0; }

/// `a,b,c,...`, in which a letter may happen to be a move.
bool are_column_letters(const std::vector<std::string_view>& fields) {
  for (std::size_t column = 0; column < fields.size(); ++column) {
    if (fields[column].size() != 1 || (fields[column][0] | ' ') != static_cast<int>('a' + column)) {
      return false;
    }
  }
  return true;
}

/// Too many letters of too few kinds to be a language.
bool has_only_colours(std::string_view text) {
  constexpr std::size_t kFewestLetters = 16;
  constexpr std::size_t kMostColours = 6;
  std::bitset<256> kinds;
  std::size_t letters = 0;
  for (const char byte : text) {
    if (!is_letter_byte(byte)) continue;
    kinds.set(static_cast<unsigned char>(byte));
    ++letters;
  }
  return letters >= kFewestLetters && kinds.count() <= kMostColours;
}

bool is_prose_word(const CaseLanguage& language, std::string_view word) {
  const auto are_letters = [](char a, char b) { return is_letter_byte(a) && is_letter_byte(b); };
  return std::ranges::adjacent_find(word, are_letters) != word.end() && !language.is_label(word) &&
         language.sequences.tally(word).others > 0;
}

}  // namespace

bool is_csv_header(const CaseLanguage& language, std::string_view text) {
  std::vector<std::string_view> fields;
  for (std::string_view field : split_words(text, ",;\t")) {
    take_while(field, [](char each) { return each == ' ' || each == '"'; });
    field = field.substr(0, field.find_last_not_of(" \"") + 1);
    if (field.empty()) continue;  // as above the index that pandas writes
    if (!is_letter_byte(field.front())) return false;
    fields.push_back(field);
  }
  if (fields.size() < 2) return false;
  const auto is_label = [&](std::string_view field) {
    return std::ranges::count(language.model.labels, field, &Label::name) > 0;
  };
  const auto is_part_of_case = [&](std::string_view field) {
    const MoveTally words = language.sequences.tally(field);
    return is_label(field) || field.back() == '\'' || words.is_mostly_moves() ||
           (words.others == 0 && words.moves + words.lookalikes > 1) ||
           (field.size() >= language.parser.places() && language.resembles_case(field));
  };
  return std::ranges::none_of(fields, is_part_of_case) ||
         (are_column_letters(fields) && std::ranges::none_of(fields, is_label));
}

bool is_prose_title(const CaseLanguage& language, std::string_view text) {
  if (text.find_first_not_of("=-~+|: \t") == std::string_view::npos) return true;
  if (has_only_colours(text)) return false;
  std::string storage;
  text = language.parser.plain_text(text, storage);
  text = text.substr(0, text.find(" //"));
  std::size_t prose = 0;
  std::size_t numbers = 0;
  std::size_t others = 0;
  for (std::string_view word; !(word = take_word(text)).empty();) {
    if (is_prose_word(language, word)) {
      ++prose;
    } else if (std::ranges::any_of(word, is_letter_byte)) {
      ++others;
    } else if (std::ranges::any_of(word, is_ascii_digit)) {
      ++numbers;
    }
  }
  // As in `Week 3, 2024`.
  constexpr std::size_t kMostForEachWord = 2;
  return prose > 0 && numbers + others <= kMostForEachWord * prose &&
         (numbers <= kMostForEachWord || numbers < language.parser.places());
}

}  // namespace strata::puzzles
