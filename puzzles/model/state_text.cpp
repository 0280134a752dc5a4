#include "puzzles/model/state_text.hpp"

#include <algorithm>
#include <bit>
#include <utility>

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

/// A piece with more twists than this is seldom met, and is read the slow way.
constexpr unsigned kMostListedTwists = 4;

}  // namespace

std::string_view take_word(std::string_view& text) {
  while (!text.empty() && separator_length(text) > 0) text.remove_prefix(separator_length(text));
  std::size_t length = 0;
  while (length < text.size() && separator_length(text.substr(length)) == 0) ++length;
  return std::exchange(text, text.substr(length)).substr(0, length);
}

std::string format_state(const Model& model, const State& state) {
  std::string text;
  text.reserve(3 * state.size());
  const bool has_sets = model.sets.size() > 1;
  const auto write = [&](std::size_t slot) {
    if (has_sets && slot > 0 && model.set_of(slot).first_slot == slot) text += "| ";
    if (state[slot] == kAnyCell) return void(text += "? ");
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
    : model_(model), names_(std::bit_ceil(16 * model.labels.size() + 256)) {
  for (std::size_t byte = 0; byte < codes_.size(); ++byte) {
    const auto character = static_cast<char>(byte);
    // A space's code is free, so a zero byte takes it.
    if (separator_length({&character, 1}) == 0) codes_[byte] = byte == 0 ? ' ' : character;
  }
  for (const unsigned char byte : model.ignored) codes_[byte] = 0;
  for (std::size_t set = 0; set < model.sets.size(); ++set) {
    const PieceSet& pieces = model.sets[set];
    for (std::size_t id = pieces.first_label; id < pieces.first_label + pieces.labels; ++id) {
      const auto& [name, twists] = model.labels[id];
      const auto label = static_cast<LabelId>(id);
      add_name(name, set, {label, 0});
      labels_are_characters_ &= character_length(name) == name.size();
      for (unsigned twist = 1; twist < std::min(pieces.twists, kMostListedTwists); ++twist) {
        add_name(fmt::format("{}:{}", name, twist), set,
                 {label, static_cast<std::uint16_t>(twist % twists)});
      }
      if (name != ".") continue;
      for (const char alias : hole_aliases) add_name(std::string(1, alias), set, {label, 0});
    }
  }
}

StateParser StateParser::with_wildcards(const Model& model, std::string_view hole_aliases) {
  StateParser parser(model, hole_aliases);
  for (std::size_t set = 0; set < model.sets.size(); ++set) parser.add_name("?", set, kAnyCell);
  return parser;
}

/// The first meaning of a text stands.
void StateParser::add_name(const std::string& text, std::size_t set, Cell cell) {
  Name& name = names_[find_name(text, set)];
  if (name.text.empty()) name = {tail_of(text), static_cast<std::uint32_t>(set), cell, text};
}

std::size_t StateParser::places() const {
  return model_.grid ? model_.grid->squares.size() : model_.slots();
}

std::size_t StateParser::home_of(std::uint64_t tail, std::size_t set) const {
  return ((tail + (set << 40)) * 0x9E3779B97F4A7C15) >> (std::countl_zero(names_.size()) + 1);
}

std::uint64_t StateParser::tail_of(std::string_view text) const {
  std::uint64_t tail = 0;
  for (const unsigned char byte : text) tail = tail << 8 | codes_[byte];
  return tail;
}

/// The name's entry, or the free one where it belongs.
std::size_t StateParser::find_name(std::string_view text, std::size_t set) const {
  const std::uint64_t tail = tail_of(text);
  for (std::size_t entry = home_of(tail, set);; entry = (entry + 1) & (names_.size() - 1)) {
    const Name& name = names_[entry];
    if (name.text.empty()) return entry;
    if (name.tail == tail && name.set == set && (text.size() < sizeof tail || name.text == text)) {
      return entry;
    }
  }
}

std::optional<Cell> StateParser::find_cell(std::string_view token, std::size_t set) const {
  if (const Name& name = names_[find_name(token, set)]; !name.text.empty()) return name.cell;
  const std::size_t colon = token.find(':');
  if (colon == std::string_view::npos) return std::nullopt;
  const Name& name = names_[find_name(token.substr(0, colon), set)];
  const std::optional twist = parse_integer<unsigned>(token.substr(colon + 1));
  if (name.text.empty() || name.cell.twist != 0 || !twist || *twist >= model_.sets[set].twists) {
    return std::nullopt;
  }
  if (name.cell == kAnyCell) return kAnyCell;
  const LabelId label = name.cell.label;
  return Cell{label, static_cast<std::uint16_t>(*twist % model_.labels[label].twists)};
}

inline std::size_t StateParser::gap_length(std::string_view text) const {
  if (codes_[static_cast<unsigned char>(text.front())] == 0) return 1;
  return text.front() == '\xC2' ? separator_length(text) : 0;
}

std::string_view StateParser::take_token(std::string_view& text, bool by_character) const {
  while (!text.empty() && gap_length(text) > 0) text.remove_prefix(gap_length(text));
  if (text.empty()) return {};
  std::size_t length = character_length(text);
  if (!by_character || (length < text.size() && text[length] == ':')) {
    while (length < text.size() && gap_length(text.substr(length)) == 0) ++length;
  }
  return std::exchange(text, text.substr(length)).substr(0, length);
}

std::size_t StateParser::count_tokens(std::string_view text, bool by_character) const {
  std::size_t count = 0;
  while (!take_token(text, by_character).empty()) ++count;
  return count;
}

bool StateParser::parse_plain(std::string_view text, State& state) const {
  constexpr std::size_t kLongest = 1024;
  if (text.size() > kLongest || text.size() < places() || places() != model_.slots()) return false;
  std::array<std::uint64_t, kLongest + 1> tails;
  std::size_t count = 0;
  std::uint64_t tail = 0;
  if (labels_are_characters_ && model_.sets.front().twists == 1) {
    for (const unsigned char byte : text) {
      tails[count] = codes_[byte];
      count += codes_[byte] != 0 ? 1 : 0;
    }
  } else {
    for (const unsigned char byte : text) {
      const std::uint64_t is_label = codes_[byte] != 0 ? 1 : 0;
      tails[count] = tail;
      count += (tail != 0 ? 1 : 0) & ~is_label;
      tail = (tail << 8 | codes_[byte]) & -is_label;
    }
  }
  tails[count] = tail;
  if (count + (tail != 0 ? 1 : 0) != model_.slots()) return false;

  state.resize(model_.slots());
  for (std::size_t set = 0, slot = 0; set < model_.sets.size(); ++set) {
    for (const std::size_t end = slot + model_.sets[set].slots; slot < end; ++slot) {
      std::size_t entry = home_of(tails[slot], set);
      while (names_[entry].tail != tails[slot] || names_[entry].set != set) {
        if (names_[entry].tail == 0) return false;
        entry = (entry + 1) & (names_.size() - 1);
      }
      if (tails[slot] >> 56 != 0) return false;
      state[slot] = names_[entry].cell;
    }
  }
  return true;
}

std::optional<std::string> StateParser::parse(std::string_view text, State& state) const {
  if (parse_plain(text, state)) return std::nullopt;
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
    const std::string_view token = take_token(text, by_character);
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
  if (!find_cell(label, set)) return "unknown label " + quoted(label);
  return fmt::format("the twist in {} must be a number below {}", quoted(token),
                     model_.sets[set].twists);
}

}  // namespace strata::puzzles
