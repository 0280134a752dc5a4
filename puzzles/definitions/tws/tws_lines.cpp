#include "puzzles/definitions/tws/tws_lines.hpp"

#include "puzzles/definitions/limits.hpp"
#include "puzzles/definitions/source_text.hpp"
#include "puzzles/model/state_text.hpp"
#include "puzzles/text/number.hpp"

namespace strata::puzzles {
namespace {

std::size_t tws_blank_length(std::string_view text) {
  if (text.starts_with("\xC2\xA0")) return 2;  // a no-break space
  return !text.empty() && static_cast<unsigned char>(text.front()) <= ' ' ? 1 : 0;
}

/// In `Scramble #1` the second word is a name, not a comment.
bool is_followed_by_name(std::string_view keyword) {
  return keyword.starts_with("Scramble") || keyword.starts_with("Move") || keyword == "Name" ||
         keyword == "StartState";
}

}  // namespace

std::string_view take_tws_word(std::string_view& line) {
  while (const std::size_t blank = tws_blank_length(line)) line.remove_prefix(blank);
  std::size_t length = 0;
  while (length < line.size() && tws_blank_length(line.substr(length)) == 0) ++length;
  const std::string_view word = line.substr(0, length);
  line.remove_prefix(length);
  return word;
}

void TwsLine::expect_words(std::size_t least, std::size_t most, std::string_view form) const {
  if (words.size() >= least && words.size() <= most) return;
  throw LineFault(number, "too {} words: write `{}{}{}`", words.size() < least ? "few" : "many",
                  words.front(), form.empty() ? "" : " ", form);
}

unsigned TwsLine::number_at(std::size_t index, std::size_t least, std::size_t most,
                            std::string_view what) const {
  const std::string_view word = words[index];
  const std::optional value = parse_integer<unsigned>(word);
  if (value && *value >= least && *value <= most) return *value;
  throw LineFault(number, "{} must be a number from {} to {}, not {}", what, least, most,
                  quoted(word));
}

std::vector<std::string_view> TwsLine::moves_from(std::size_t first) const {
  std::vector<std::string_view> moves;
  for (const std::string_view word : std::span(words).subspan(first)) {
    for (const std::string_view move : split_words(word, ",")) moves.push_back(move);
  }
  return moves;
}

std::optional<TwsLine> TwsLines::next() {
  while (taken_ < lines_.size()) {
    std::string_view rest = lines_[taken_++];
    TwsLine line{.number = taken_};
    for (auto word = take_tws_word(rest); !word.empty(); word = take_tws_word(rest)) {
      const bool is_name =
          line.words.size() == 1 && word != "#" && is_followed_by_name(line.words[0]);
      if (word.front() == '#' && !is_name) break;
      line.words.push_back(word);
    }
    if (!line.words.empty()) return line;
  }
  return std::nullopt;
}

std::optional<TwsLine> TwsLines::next_within(const TwsLine& opening) {
  std::optional<TwsLine> line = next();
  if (!line) throw LineFault(opening.number, "this {} has no End", opening.words.front());
  if (line->words.front() != "End") return line;
  line->expect_words(1, 1, "");
  return std::nullopt;
}

}  // namespace strata::puzzles
