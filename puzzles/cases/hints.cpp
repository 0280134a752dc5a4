#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "puzzles/cases/language.hpp"
#include "puzzles/cases/record_forms.hpp"
#include "puzzles/notation/characters.hpp"
#include "puzzles/notation/state_grammar.hpp"
#include "puzzles/text/number.hpp"

namespace strata::puzzles {
namespace {

/// They would be the goal's pieces if each number were one higher.
bool are_zero_based(const CaseLanguage& language, const std::vector<std::string>& labels) {
  const Model& model = language.model;
  if (!language.puzzle.notation.may_be_zero_based || labels.size() != model.slots()) return false;
  std::uint64_t weight = 0;
  for (std::size_t slot = 0; slot < labels.size(); ++slot) {
    const std::optional number = parse_integer<LabelId>(labels[slot]);
    const std::optional<Cell> cell =
        language.parser.find_cell(number ? std::to_string(*number + 1) : labels[slot],
                                  &model.set_of(slot) - model.sets.data());
    if (!cell) return false;
    weight += language.weights[cell->label];
  }
  return weight == language.goal_weight;
}

/// The first field may be a move that this puzzle lacks, or the last piece of a larger puzzle.
bool could_be_part_of_case(const CaseLanguage& language, std::string_view field,
                           std::string_view rest) {
  if (language.has_no_labels(rest)) {
    const MoveTally words = language.sequences.tally(field);
    return words.moves + words.lookalikes > 0 ||
           language.sequences.tally(field.substr(0, 1)).moves > 0;
  }
  const Model& model = language.model;
  return !model.hole && model.sets.size() == 1 && field == std::to_string(model.slots() + 1);
}

}  // namespace

std::string_view hint_for_labels(const CaseLanguage& language, std::string_view text) {
  const StateParser& parser = language.parser;
  std::string storage;
  text = parser.plain_text(text, storage);
  const bool by_character = parser.is_run_together(text);
  if (language.puzzle.notation.has_free_labels ||
      parser.count_tokens(text, by_character) != parser.places() || parser.check_marks(text)) {
    return {};
  }
  std::vector<std::string> labels;
  bool has_unknown = false;
  for (std::string_view token; !(token = parser.take_token(text, by_character)).empty();) {
    token = token.substr(0, token.find(':'));
    if (token == "-") continue;
    const bool is_known = language.is_label(token);
    const bool has_sign = token.size() > 1 && take_one_of(token, "+-");
    const std::string& label =
        labels.emplace_back(whole_decimal(token).value_or(std::string(token)));
    // As new labels, a fraction or a sign that the pieces cannot have would lose their meaning.
    const bool is_misread =
        label.find('.') != std::string::npos || (has_sign && language.is_label(label));
    if (!is_known && is_misread) return {};
    has_unknown |= !is_known;
  }
  if (!has_unknown) return {};
  return are_zero_based(language, labels) ? "; if they count from 0, give --zero-based"
                                          : "; --goal can set others";
}

std::string_view hint_for_ids(const CaseLanguage& language, const Line& line) {
  Record named;
  read_named_line(language, line, named);
  if (!named.is_valid() || !language.has_goal_pieces(named.start)) return {};
  const std::string_view after_id(named.id_text.end(), line.text.end());
  if (!after_id.starts_with(':') && could_be_part_of_case(language, named.id, after_id)) return {};
  return "; if the first field is a name, give --ids";
}

}  // namespace strata::puzzles
