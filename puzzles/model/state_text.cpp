#include "puzzles/model/state_text.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

namespace strata::puzzles {
namespace {

constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

std::size_t character_length(std::string_view text) {
  std::size_t length = 1;
  while (length < text.size() && continues_character(text[length])) ++length;
  return length;
}

std::size_t separator_length(std::string_view text) {
  switch (text.front()) {
    case ' ':
    case '\t':
    case ',':
    case ';':
    case '/':
    case '|':
    case '"':
      return 1;
    default:
      return text.starts_with(kNoBreakSpace) ? kNoBreakSpace.size() : 0;
  }
}

/// Takes the next token off the front. Empty at the end of the text.
std::string_view take_token(std::string_view& text, bool one_character) {
  while (!text.empty() && separator_length(text) > 0) text.remove_prefix(separator_length(text));
  if (text.empty()) return {};
  std::size_t length = character_length(text);
  if (!one_character || text.substr(length).starts_with(':')) {
    while (length < text.size() && separator_length(text.substr(length)) == 0) ++length;
  }
  const std::string_view token = text.substr(0, length);
  text.remove_prefix(length);
  return token;
}

std::size_t count_tokens(std::string_view text, bool one_character) {
  std::size_t count = 0;
  while (!take_token(text, one_character).empty()) ++count;
  return count;
}

}  // namespace

std::string format_state(const Model& model, const State& state) {
  std::string text;
  const auto write = [&](std::size_t slot) {
    if (slot > 0 && model.set_of(slot).first_slot == slot) text += "| ";
    text += model.labels[state[slot].label].name;
    if (state[slot].twist != 0) text += ':' + std::to_string(state[slot].twist);
    text += ' ';
  };
  if (model.grid) {
    for (const std::optional<Slot> square : model.grid->squares) {
      square ? write(*square) : void(text += "- ");
    }
  } else {
    for (std::size_t slot = 0; slot < state.size(); ++slot) write(slot);
  }
  text.pop_back();
  return text;
}

std::string quoted(std::string_view text) {
  constexpr std::size_t kLongest = 40;
  std::string shown = "'";
  for (const char byte : text) {
    if (shown.size() > kLongest && (!continues_character(byte) || shown.size() > 2 * kLongest)) {
      return shown + "...'";
    }
    const auto code = static_cast<unsigned char>(byte);
    shown += code < ' ' || code == 0x7F ? fmt::format("\\x{:02x}", code) : std::string(1, byte);
  }
  return shown + "'";
}

StateParser::StateParser(const Model& model, std::string_view hole_aliases) : model_(model) {
  for (const PieceSet& set : model.sets) {
    auto& labels = labels_by_set_.emplace_back();
    for (std::size_t id = set.first_label; id < set.first_label + set.labels; ++id) {
      const std::string& name = model.labels[id].name;
      labels[name] = static_cast<LabelId>(id);
      labels_are_characters_ &= character_length(name) == name.size();
    }
    if (!labels.contains(".")) continue;
    for (const char alias : hole_aliases) labels.emplace(std::string(1, alias), labels["."]);
  }
}

std::optional<std::string> StateParser::parse(std::string_view text, State& state) const {
  const std::size_t expected = model_.grid ? model_.grid->squares.size() : model_.slots();
  // Spaced labels are read whole when they add up, so that an unknown `10` is named as such.
  const std::size_t words = count_tokens(text, false);
  const bool by_character = labels_are_characters_ && words != expected;
  const std::size_t found = by_character ? count_tokens(text, true) : words;
  if (found != expected) return fmt::format("expected {} labels, found {}", expected, found);

  state.resize(model_.slots());
  std::size_t slot = 0;
  std::size_t set = 0;
  for (std::size_t place = 0; place < expected; ++place) {
    const std::string_view token = take_token(text, by_character);
    if (model_.grid && !model_.grid->squares[place]) {
      if (token == "-") continue;
      return fmt::format("place {} has no square, so it must be '-', not {}", place + 1,
                         quoted(token));
    }
    if (slot == model_.sets[set].first_slot + model_.sets[set].slots) ++set;
    if (auto fault = parse_cell(token, set, state[slot++])) return fault;
  }
  return std::nullopt;
}

std::optional<std::string> StateParser::parse_cell(std::string_view token, std::size_t set,
                                                   Cell& cell) const {
  const std::size_t colon = std::min(token.find(':'), token.size());
  const auto label = labels_by_set_[set].find(token.substr(0, colon));
  if (label == labels_by_set_[set].end()) return "unknown label " + quoted(token.substr(0, colon));

  unsigned twist = 0;
  const unsigned twists = model_.sets[set].twists;
  if (colon < token.size()) {
    const char* last = token.data() + token.size();
    const auto [end, error] = std::from_chars(token.data() + colon + 1, last, twist);
    if (error != std::errc{} || end != last || twist >= twists) {
      return fmt::format("the twist in {} must be a number below {}", quoted(token), twists);
    }
  }
  cell = {label->second, static_cast<std::uint16_t>(twist % model_.labels[label->second].twists)};
  return std::nullopt;
}

}  // namespace strata::puzzles
