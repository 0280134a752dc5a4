#include "puzzles/model/state_text.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "puzzles/text/number.hpp"

namespace strata::puzzles {
namespace {

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

std::size_t character_length(std::string_view text) {
  std::size_t length = 1;
  while (length < text.size() && continues_character(text[length])) ++length;
  return length;
}

[[gnu::always_inline]] inline std::string_view next_token(std::string_view& text,
                                                          bool one_character) {
  while (!text.empty() && separator_length(text) > 0) text.remove_prefix(separator_length(text));
  if (text.empty()) return {};
  std::size_t length = character_length(text);
  if (!one_character || (length < text.size() && text[length] == ':')) {
    while (length < text.size() && separator_length(text.substr(length)) == 0) ++length;
  }
  const std::string_view token = text.substr(0, length);
  text.remove_prefix(length);
  return token;
}

}  // namespace

std::string_view take_token(std::string_view& text, bool one_character) {
  return next_token(text, one_character);
}

std::size_t count_tokens(std::string_view text, bool one_character) {
  std::size_t count = 0;
  while (!next_token(text, one_character).empty()) ++count;
  return count;
}

std::string format_state(const Model& model, const State& state) {
  std::string text;
  text.reserve(3 * state.size());
  const bool has_sets = model.sets.size() > 1;
  const auto write = [&](std::size_t slot) {
    if (has_sets && slot > 0 && model.set_of(slot).first_slot == slot) text += "| ";
    for (const char byte : model.labels[state[slot].label].name) text += byte;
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

std::string Quoter::operator()(std::string_view text) const {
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

StateParser::StateParser(const Model& model, std::string_view hole_aliases)
    : model_(model),
      names_(std::bit_ceil(4 * (model.labels.size() + model.sets.size() * hole_aliases.size()))) {
  for (std::size_t set = 0; set < model.sets.size(); ++set) {
    const std::size_t first = model.sets[set].first_label;
    for (std::size_t id = first; id < first + model.sets[set].labels; ++id) {
      const auto add = [&](const std::string& text) {
        names_[find_name(text, set)] = {text, set, static_cast<LabelId>(id)};
      };
      const std::string& name = model.labels[id].name;
      add(name);
      labels_are_characters_ &= character_length(name) == name.size();
      if (name != ".") continue;
      for (const char alias : hole_aliases) add(std::string(1, alias));
    }
  }
}

std::size_t StateParser::places() const {
  return model_.grid ? model_.grid->squares.size() : model_.slots();
}

/// The name's entry, or the free one where it belongs.
inline std::size_t StateParser::find_name(std::string_view text, std::size_t set) const {
  std::size_t hash = set * 0x9E3779B1;
  for (const char byte : text) hash = hash * 31 + static_cast<unsigned char>(byte);
  // Labels are too short to repay a call to memcmp.
  const auto same_byte = [](char a, char b) { return a == b; };
  for (;; ++hash) {
    const std::size_t entry = hash & (names_.size() - 1);
    const Name& name = names_[entry];
    if (name.text.empty()) return entry;
    if (name.set == set && std::ranges::equal(name.text, text, same_byte)) return entry;
  }
}

std::optional<std::string> StateParser::parse(std::string_view text, State& state) const {
  if (!parse_cells(text, labels_are_characters_, state)) return std::nullopt;

  // Spaced labels are read whole when they add up, so that an unknown `10` is named as such.
  const std::size_t words = count_tokens(text, false);
  const bool by_character = labels_are_characters_ && words != places();
  const std::size_t found = by_character ? count_tokens(text, true) : words;
  if (found != places()) return fmt::format("expected {} labels, found {}", places(), found);
  return parse_cells(text, by_character, state);
}

std::optional<std::string> StateParser::parse_cells(std::string_view text, bool by_character,
                                                    State& state) const {
  state.resize(model_.slots());
  std::size_t slot = 0;
  std::size_t set = 0;
  for (std::size_t place = 0, last = places(); place < last; ++place) {
    const std::string_view token = next_token(text, by_character);
    if (model_.grid && !model_.grid->squares[place]) {
      if (token == "-") continue;
      return fmt::format("place {} has no square, so it must be '-', not {}", place + 1,
                         quoted(token));
    }
    if (slot == model_.sets[set].first_slot + model_.sets[set].slots) ++set;
    Cell& cell = state[slot++];
    if (const Name& name = names_[find_name(token, set)]; !name.text.empty()) {
      cell = {name.label, 0};
    } else if (auto fault = parse_twisted(token, set, cell)) {
      return fault;
    }
  }
  if (!next_token(text, by_character).empty()) return "too many labels";
  return std::nullopt;
}

std::optional<std::string> StateParser::parse_twisted(std::string_view token, std::size_t set,
                                                      Cell& cell) const {
  const std::string_view label = token.substr(0, token.find(':'));
  const Name& name = names_[find_name(label, set)];
  if (name.text.empty()) return "unknown label " + quoted(label);

  const unsigned twists = model_.sets[set].twists;
  const std::optional twist = parse_integer<unsigned>(token.substr(label.size() + 1));
  if (!twist || *twist >= twists) {
    return fmt::format("the twist in {} must be a number below {}", quoted(token), twists);
  }
  cell = {name.label, static_cast<std::uint16_t>(*twist % model_.labels[name.label].twists)};
  return std::nullopt;
}

}  // namespace strata::puzzles
