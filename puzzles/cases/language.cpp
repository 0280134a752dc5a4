#include "puzzles/cases/language.hpp"

#include <algorithm>
#include <utility>

#include "engine/core/hash.hpp"
#include "puzzles/blocks/blocks.hpp"
#include "puzzles/cases/label_layout.hpp"

namespace strata::puzzles {
namespace {

using TwoSides = std::pair<std::string_view, std::string_view>;

std::optional<TwoSides> split_at_arrow(std::string_view text) {
  for (const std::string_view arrow : {"->", "\xE2\x86\x92"}) {
    const std::size_t place = text.find(arrow);
    if (place == std::string_view::npos) continue;
    return TwoSides(text.substr(0, place), text.substr(place + arrow.size()));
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
  return TwoSides({text.begin(), second.begin()}, second);
}

bool is_label_of_any_set(const CaseLanguage& language, std::string_view token) {
  for (std::size_t set = 0; set < language.model.sets.size(); ++set) {
    if (language.end_parser.find_cell(token, set)) return true;
  }
  return false;
}

/// None, unless most of the word is labels.
std::size_t labels_in_word(const CaseLanguage& language, std::string_view word) {
  if (is_label_of_any_set(language, word)) return 1;
  if (!language.parser.labels_are_characters()) return 0;
  if (language.model.blocks && is_prose(*language.model.grid, word)) return 0;
  std::size_t labels = 0;
  std::size_t characters = 0;
  for (; !word.empty(); ++characters) {
    labels += is_label_of_any_set(language, language.parser.take_token(word, true)) ? 1 : 0;
  }
  return 2 * labels > characters ? labels : 0;
}

bool resembles_state(const CaseLanguage& language, std::string_view text) {
  const StateParser& parser = language.parser;
  std::size_t words = 0;
  std::size_t known_words = 0;
  std::size_t labels = 0;
  for (std::string_view word; !(word = parser.take_token(text, false)).empty(); ++words) {
    const std::size_t found = labels_in_word(language, word);
    labels += found;
    known_words += found > 0 ? 1 : 0;
  }
  return 2 * labels >= parser.places() || 2 * known_words > words;
}

LabelTally tally_tokens(const CaseLanguage& language, std::string_view text) {
  const StateParser& parser = language.parser;
  LabelTally found;
  const bool by_character = parser.labels_are_characters();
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

std::vector<std::uint64_t> label_weights(const Model& model) {
  std::vector<std::uint64_t> weights(model.labels.size());
  if (model.blocks) return weights;  // no case has the wrong pieces
  for (Word label = 0; label < weights.size(); ++label) {
    weights[label] = detail::hash_state(&label, 1);
  }
  return weights;
}

}  // namespace

CaseLanguage::CaseLanguage(const Model& its_model, CaseSyntax its_syntax)
    : model(its_model),
      syntax(std::move(its_syntax)),
      parser(model, syntax.hole_aliases),
      end_parser(StateParser::with_wildcards(model, syntax.hole_aliases)),
      codec(model),
      weights(label_weights(model)),
      goal_counts(count_labels(model, model.goal)),
      goal_weight(weight_of(model.goal)),
      has_grids(model.blocks || syntax.shape == CaseShape::board ||
                syntax.shape == CaseShape::wrapped),
      is_sheet(model.cases_are_targets && is_built_in(model, "msquare")),
      uses_layouts(has_label_layouts(model)) {
  for (int byte = 0; byte < 0x80 && has_grids && parser.labels_are_characters(); ++byte) {
    byte_tallies.push_back(tally_tokens(*this, std::string(1, static_cast<char>(byte))));
  }
}

bool CaseLanguage::read_state(std::string_view text, const Line& line, State& state,
                              Record& record) const {
  std::optional<std::string> fault = parser.parse(text, state);
  if (fault) record.reject(line.number, std::move(*fault));
  record.label_texts.push_back(text);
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
  if (!read_state(sides->first, line, record.start, record)) {
    record.fault += has_arrow ? " before the arrow" : "";
  } else if (!read_state(sides->second, line, record.end, record) &&
             !read_open_end(sides->second, record)) {
    record.fault += has_arrow ? " after the arrow" : "";
  }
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
  return found;
}

std::uint64_t CaseLanguage::weight_of(const State& state) const {
  std::uint64_t weight = 0;
  for (const Cell cell : state) weight += weights[cell.label];
  return weight;
}

}  // namespace strata::puzzles
