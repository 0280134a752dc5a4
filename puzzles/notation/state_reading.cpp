// `StateParser`'s reading of any text by the grammar, with a message for each fault.
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "puzzles/model/input_error.hpp"
#include "puzzles/notation/characters.hpp"
#include "puzzles/notation/state_grammar.hpp"
#include "puzzles/notation/state_parser.hpp"

namespace strata::puzzles {

bool StateParser::is_run_together(std::string_view text) const {
  // Spaced labels are read whole when they add up, so that an unknown `10` is named as such.
  return labels_are_characters_ && count_tokens(text, false) != places() && !is_decimal_row(text);
}

bool StateParser::has_decimals(std::string_view text, std::size_t fields) const {
  bool has_one = false;
  for (std::string_view word; !(word = take_token(text, false)).empty(); --fields) {
    if (fields == 0 || !find_cell(word, 0)) return false;
    has_one |= word.size() > 1 && whole_decimal(word);
  }
  return fields == 0 && has_one;
}

bool StateParser::is_decimal_row(std::string_view text) const {
  // One point is far more often the hole, and is quickly told.
  return tells_decimal_rows_ && text.find('.') != text.rfind('.') &&
         has_decimals(text, model_.grid->columns);
}

bool StateParser::is_slot_by_slot(std::string_view text) const {
  if (has_decimals(text, places()) || (model_.grid && has_decimals(text, model_.grid->columns))) {
    return false;
  }
  std::vector<RowBreak> breaks;
  return !notation_.sheet || (!read_state_marks(text, roles_, breaks) && breaks.empty());
}

/// Puts cells that were read row by row into their slots.
void StateParser::follow_sheet(State& state) const {
  const State drawn = state;
  for (std::size_t square = 0; square < drawn.size(); ++square) {
    state[notation_.sheet->squares[square].value_or(0)] = drawn[square];
  }
}

std::optional<std::string> StateParser::parse(std::string_view text, State& state) const {
  std::optional<std::string> fault = parse_labels(text, state);
  try {
    const auto labels =
        fault && notation_.respell != nullptr ? notation_.respell(text) : std::nullopt;
    if (!labels) return fault;
    fault = check_marks(text);
    return fault ? fault : parse_labels(*labels, state);
  } catch (const InputError& error) {
    return error.what();
  }
}

bool StateParser::is_respelled(std::string_view text) const {
  try {
    return notation_.respell != nullptr && notation_.respell(text);
  } catch (const InputError&) {
    return true;
  }
}

std::optional<std::string> StateParser::check_marks(std::string_view text, std::size_t rows) const {
  std::vector<RowBreak> breaks;
  if (std::optional<std::string> fault = read_state_marks(text, roles_, breaks)) return fault;
  std::erase_if(breaks, [](const RowBreak& each) { return each.kind == RowBreak::Kind::bar; });
  if (rows == 0 || breaks.size() + 1 == rows) return std::nullopt;
  return fmt::format("this board has {} rows, not {}", breaks.size() + 1, rows);
}

std::optional<std::string> StateParser::parse_labels(std::string_view text, State& state) const {
  if (parse_plain(text, state)) return std::nullopt;
  std::string storage;
  text = plain_text(text, storage);
  std::vector<RowBreak> breaks;
  if (std::optional<std::string> fault = read_state_marks(text, roles_, breaks)) return fault;
  const bool by_character = is_run_together(text);
  const std::size_t found = count_tokens(text, by_character);
  if (found == places() || model_.grid || notation_.sheet) {
    count_rows(text, breaks, [&](std::string_view row) { return count_tokens(row, by_character); });
    if (std::optional<std::string> fault = check_row_breaks(model_, notation_.sheet, found, breaks))
      return fault;
  }
  if (found != places()) return fmt::format("expected {} labels, found {}", places(), found);
  std::optional<std::string> fault = parse_cells(text, by_character, state);
  if (!fault && notation_.sheet && !breaks.empty()) follow_sheet(state);
  return fault;
}

std::optional<std::string> StateParser::parse_cells(std::string_view text, bool by_character,
                                                    State& state) const {
  state.resize(model_.slots());
  std::size_t slot = 0;
  std::size_t set = 0;
  for (std::size_t place = 0, last = places(); place < last; ++place) {
    const char* const last_end = text.data();
    const std::string_view token = take_token(text, by_character);
    if (place > 0 && token.data() == last_end && token.size() > 1 && is_one_of(token[0], "+-")) {
      return fmt::format("a sign starts a label, so {} needs a space before it", quoted(token));
    }
    if (model_.grid && !model_.grid->squares[place]) {
      if (token == "-") continue;
      return fmt::format("place {} has no square, so it must be '-', not {}", place + 1,
                         quoted(token));
    }
    if (slot == model_.sets[set].first_slot + model_.sets[set].slots) ++set;
    const std::optional<Cell> cell = find_cell(token, set);
    if (!cell) return describe_token(token, set);
    state[slot++] = *cell;
  }
  return std::nullopt;
}

std::string StateParser::describe_token(std::string_view token, std::size_t set) const {
  const std::string_view label = token.substr(0, token.find(':'));
  const PieceSet& pieces = model_.sets[set];
  if (find_cell(label, set)) {
    return fmt::format("the twist in {} must be a number below {}", quoted(token), pieces.twists);
  }
  constexpr std::size_t kMostShown = 25;
  std::string known;
  for (std::size_t index = 0; index < pieces.labels; ++index) {
    const std::string& name = model_.labels[pieces.first_label + index].name;
    if (index < kMostShown || index + 2 >= pieces.labels) {
      known += ' ' + name;
    } else if (index == kMostShown) {
      known += " ...";
    }
  }
  return fmt::format("unknown label {} (the labels are{})", quoted(label), known);
}

}  // namespace strata::puzzles
