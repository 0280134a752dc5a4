#include "puzzles/cases/language.hpp"

#include <algorithm>
#include <utility>

#include "engine/core/hash.hpp"
#include "puzzles/cases/label_layout.hpp"
#include "puzzles/notation/characters.hpp"
#include "puzzles/text/number.hpp"

namespace strata::puzzles {
namespace {

using TwoSides = std::pair<std::string_view, std::string_view>;

/// Drops the brackets and quotes that stand round a whole pair, as in a CSV field.
TwoSides without_wrapping(std::string_view start, std::string_view end) {
  const auto count = [&](char mark) { return std::ranges::count(start, mark); };
  for (const std::string_view marks : {"[]", "()", "{}", "\"\"", "''"}) {
    const std::size_t first = start.find_first_not_of(" \t,;");
    const std::size_t last = end.find_last_not_of(" \t,;");
    if (first == std::string_view::npos || last == std::string_view::npos) break;
    const bool is_open = marks[0] == marks[1] ? marks[0] == '\'' || count('"') % 2 == 1
                                              : count(marks[0]) > count(marks[1]);
    const bool is_closed = marks[0] == '\'' && start[start.find_last_not_of(' ')] == '\'' &&
                           end[end.find_first_not_of(' ')] == '\'';
    if (!is_open || is_closed || start[first] != marks[0] || end[last] != marks[1]) continue;
    start.remove_prefix(first + 1);
    end = end.substr(0, last);
  }
  return {start, end};
}

std::optional<TwoSides> split_at_arrow(std::string_view text) {
  for (const std::string_view arrow : {"->", "\xE2\x86\x92"}) {
    const std::size_t place = text.find(arrow);
    if (place == std::string_view::npos || text.substr(0, place).find("//") != text.npos) continue;
    return without_wrapping(text.substr(0, place), text.substr(place + arrow.size()));
  }
  return std::nullopt;
}

/// In a judge's pairs the arrow may be left out.
std::optional<TwoSides> split_in_half(const CaseLanguage& language, std::string_view text) {
  const StateParser& parser = language.parser;
  if (language.syntax.shape != CaseShape::pair ||
      parser.count_tokens(text, true) != 2 * parser.places()) {
    return std::nullopt;
  }
  std::string_view second = text;
  for (std::size_t place = 0; place < parser.places(); ++place) parser.take_token(second, true);
  while (take_one_of(second, "])}\"'")) {
  }
  return without_wrapping({text.begin(), second.begin()}, second);
}

/// None, unless most of the word is labels.
std::size_t labels_in_word(const CaseLanguage& language, std::string_view word) {
  if (language.is_label(word)) return 1;
  // A column's name, such as `x1`, is not a hole and a piece.
  if (word.size() == 2 && (word[0] == 'x' || word[0] == 'X') && word[1] <= '9') return 0;
  if (!language.parser.labels_are_characters()) return 0;
  const auto is_prose = language.puzzle.notation.is_prose;
  if (is_prose != nullptr && is_prose(*language.model.grid, word)) return 0;
  std::size_t labels = 0;
  std::size_t characters = 0;
  for (; !word.empty(); ++characters) {
    labels += language.is_label(language.parser.take_token(word, true)) ? 1 : 0;
  }
  return 2 * labels > characters ? labels : 0;
}

bool resembles_state(const CaseLanguage& language, std::string_view whole) {
  std::string_view text = whole;
  const StateParser& parser = language.parser;
  std::size_t words = 0;
  std::size_t known_words = 0;
  std::size_t labels = 0;
  for (std::string_view word; !(word = parser.take_token(text, false)).empty(); ++words) {
    const std::size_t found = labels_in_word(language, word);
    labels += found;
    known_words += found > 0 ? 1 : 0;
  }
  return 2 * labels >= parser.places() || 2 * known_words > words || language.has_no_labels(whole);
}

/// For a text that is neither labels nor mostly moves: an unknown move is the likelier fault.
bool is_meant_as_scramble(const CaseLanguage& language, std::string_view text, MoveTally words) {
  const std::size_t like_moves = words.moves + words.lookalikes;
  if (language.puzzle.notation.has_free_labels || like_moves == 0 || like_moves < words.others)
    return false;
  const StateParser& parser = language.parser;
  std::size_t labels = 0;
  // One for each slot are rather labels of another kind.
  std::size_t bare_letters = 0;
  for (std::string_view word; !(word = parser.take_token(text, false)).empty();) {
    labels += labels_in_word(language, word);
    bare_letters += word.size() == 1 && !text.starts_with('\'') ? 1 : 0;
  }
  return labels <= words.moves && bare_letters != parser.places();
}

/// Nothing but the brackets and commas of a list of cases that runs over several lines.
bool is_list_punctuation(std::string_view text) {
  const std::size_t opening = text.find_first_of(kOpeningBrackets);
  return text.find_first_of(kClosingBrackets, opening) == std::string_view::npos &&
         text.find('\'') == std::string_view::npos;
}

LabelTally tally_tokens(const CaseLanguage& language, std::string_view text) {
  const StateParser& parser = language.parser;
  LabelTally found;
  const bool by_character =
      parser.labels_are_characters() &&
      !(language.has_grids && parser.has_decimals(text, language.model.grid->columns));
  for (std::string_view token; !(token = parser.take_token(text, by_character)).empty();) {
    if (const std::optional<Cell> cell = parser.find_cell(token, 0)) {
      ++found.labels;
      found.holes += cell->label == language.model.hole ? 1 : 0;
      found.weight += language.weights[cell->label];
    } else {
      ++(token == "-" && parser.places() > language.model.slots() ? found.labels : found.others);
    }
  }
  return found;
}

std::vector<std::uint64_t> label_weights(const Puzzle& puzzle) {
  std::vector<std::uint64_t> weights(puzzle.model.labels.size());
  if (puzzle.notation.has_free_labels) return weights;  // no case has the wrong pieces
  for (Word label = 0; label < weights.size(); ++label) {
    weights[label] = detail::hash_state(&label, 1);
  }
  return weights;
}

}  // namespace

CaseLanguage::CaseLanguage(const Puzzle& its_puzzle, CaseSyntax its_syntax)
    : puzzle(its_puzzle),
      model(puzzle.model),
      syntax(std::move(its_syntax)),
      parser(model, puzzle.notation),
      end_parser(StateParser::with_wildcards(model, puzzle.notation)),
      sequences(model, puzzle.notation.held_moves.get(), syntax.scrambles.get()),
      codec(model),
      weights(label_weights(puzzle)),
      goal_counts(count_labels(model, model.goal)),
      goal_weight(weight_of(model.goal)),
      has_grids(model.grid && model.grid->rows > 1 && model.grid->columns > 1 &&
                syntax.shape != CaseShape::pair),
      uses_layouts(has_label_layouts(model)) {
  for (int byte = 0; byte < 0x80 && has_grids && parser.labels_are_characters(); ++byte) {
    byte_tallies.push_back(tally_tokens(*this, std::string(1, static_cast<char>(byte))));
  }
}

bool CaseLanguage::read_state(std::string_view text, const Line& line, State& state,
                              Record& record) const {
  std::optional<std::string> fault = parser.parse_labels(text, state);
  if (!fault) {
    record.label_texts.push_back(text);
  } else if (parser.is_respelled(text)) {
    fault = parser.parse(text, state);
  } else if (const MoveTally words = sequences.tally(text); words.has_colours) {
    *fault += ": letters run together like these are taken for colours, not for moves";
  } else if (words.is_mostly_moves() || is_meant_as_scramble(*this, text, words)) {
    fault = sequences.play(text, state);
    record.scramble_moves = static_cast<std::uint32_t>(words.moves);
  } else {
    *fault += hint_for_labels(*this, text);
  }
  if (fault) record.reject(line.number, std::move(*fault));
  return !fault;
}

bool CaseLanguage::read_open_end(std::string_view text, Record& record) const {
  if (text.find('?') == std::string_view::npos) return false;
  if (std::optional<std::string> fault = end_parser.parse(text, record.end)) {
    record.fault = std::move(*fault);
    return false;
  }
  record.kind = Record::Kind::pair;
  record.has_open_end = true;
  record.label_texts.clear();
  return true;
}

void CaseLanguage::read_line(const Line& line, Record& record) const {
  std::optional<TwoSides> sides = split_at_arrow(line.content);
  const bool has_arrow = sides.has_value();
  if (!sides) sides = split_in_half(*this, line.content);
  if (!sides) {
    if (!read_state(line.content, line, record.start, record) && model.cases_are_targets &&
        read_open_end(line.content, record)) {
      record.start = model.goal;
    }
    return;
  }
  record.kind = Record::Kind::pair;
  const auto side_of_arrow = [&](std::string_view side) {
    if (has_arrow)
      record.fault.insert(std::min(record.fault.rfind(" (the"), record.fault.size()), side);
  };
  if (!read_state(sides->first, line, record.start, record)) {
    side_of_arrow(" before the arrow");
  } else if (!read_state(sides->second, line, record.end, record) &&
             !read_open_end(sides->second, record)) {
    side_of_arrow(" after the arrow");
  }
}

bool CaseLanguage::is_label(std::string_view token) const {
  for (std::size_t set = 0; set < model.sets.size(); ++set) {
    if (end_parser.find_cell(token, set)) return true;
  }
  return false;
}

bool CaseLanguage::is_whole_pair(std::string_view text) const {
  return text.size() >= 2 * parser.places() && (split_at_arrow(text) || split_in_half(*this, text));
}

bool CaseLanguage::resembles_case(std::string_view text) const {
  if (const std::optional<TwoSides> sides = split_at_arrow(text)) {
    return resembles_state(*this, sides->first) || resembles_state(*this, sides->second);
  }
  return resembles_state(*this, text);
}

bool CaseLanguage::has_no_labels(std::string_view text) const {
  const std::optional<TwoSides> sides = split_at_arrow(text);
  if (sides) text = sides->first;
  return parser.is_respelled(text) || sequences.tally(text).is_mostly_moves();
}

bool CaseLanguage::is_size(std::string_view text) const {
  if (!has_grids) return false;
  const std::optional rows = parse_integer<std::size_t>(take_word(text));
  if (rows != model.grid->rows) return false;
  if (is_blank(text)) return rows == model.grid->columns && syntax.has_ids != true;
  return lone_number(text, 3) == model.grid->columns;
}

std::string_view heading_number(std::string_view text) {
  text = text.substr(0, text.rfind(':'));
  const std::size_t begin = text.find_last_not_of("0123456789") + 1;
  return is_blank(text.substr(0, begin)) ? std::string_view{} : text.substr(begin);
}

std::string_view heading_text(const Line& line) {
  const bool is_numbered = line.content.size() < line.text.size() &&
                           heading_number(line.text).begin() == line.content.end() + 1;
  return is_numbered ? line.text : line.content;
}

bool CaseLanguage::is_heading(const Line& line) const {
  if (std::string_view rest = line.content; parser.take_token(rest, true).empty()) {
    return !lone_number(line.content, 12) && is_list_punctuation(line.content);
  }
  if (line.content.substr(line.content.find_first_not_of(" \t")).starts_with("//")) return true;
  const std::string_view text = heading_text(line);
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos || !is_blank(text.substr(colon + 1))) return false;
  return !resembles_case(line.content.substr(0, colon - heading_number(text).size()));
}

LabelTally CaseLanguage::tally(std::string_view text) const {
  LabelTally found;
  for (const unsigned char byte : text) {
    if (byte >= byte_tallies.size() || byte == ':') return tally_tokens(*this, text);
    const LabelTally& more = byte_tallies[byte];
    found = {found.labels + more.labels, found.others + more.others, found.holes + more.holes,
             found.weight + more.weight};
  }
  const bool may_have_decimals = found.holes + found.others > 0 && has_grids &&
                                 found.tokens() > model.grid->columns &&
                                 text.find_first_of(".+") != text.npos;
  return may_have_decimals ? tally_tokens(*this, text) : found;
}

std::uint64_t CaseLanguage::weight_of(const State& state) const {
  std::uint64_t weight = 0;
  for (const Cell cell : state) weight += weights[cell.label];
  return weight;
}

}  // namespace strata::puzzles
