// The table of a puzzle's labels, and the fast path through it.
#include "puzzles/notation/state_parser.hpp"

#include <algorithm>
#include <bit>
#include <ranges>
#include <utility>

#include <fmt/format.h>

#include "puzzles/model/goals.hpp"
#include "puzzles/notation/characters.hpp"
#include "puzzles/text/number.hpp"

namespace strata::puzzles {
namespace {

std::size_t character_length(std::string_view text) {
  std::size_t length = 1;
  while (length < text.size() && (text[length] & 0xC0) == 0x80) ++length;
  return length;
}

/// A piece with more twists than this is seldom met, and is read the slow way.
constexpr unsigned kMostListedTwists = 4;

/// The table is at most half full, even with every spelling of every label and of the hole.
std::size_t name_entries(const Model& model) {
  std::size_t entries = 256;
  for (const PieceSet& set : model.sets) {
    entries += 16 + set.labels * (set.twists > 1 ? 2 * kMostListedTwists : 3);
  }
  return std::bit_ceil(entries);
}

}  // namespace

StateParser::StateParser(const Model& model, const Notation& notation)
    : model_(model), notation_(notation), names_(name_entries(model)) {
  for (std::size_t byte = 0; byte < codes_.size(); ++byte) {
    const auto character = static_cast<char>(byte);
    // A space's code is free, so a zero byte takes it.
    if (separator_length({&character, 1}) == 0) codes_[byte] = byte == 0 ? ' ' : character;
  }
  for (const char bracket : std::string_view("[](){}'")) {
    const auto holds_it = [&](const Label& label) {
      return label.name.find(bracket) != std::string::npos;
    };
    if (std::ranges::none_of(model.labels, holds_it)) codes_[bracket] = 0;
  }
  codes_['\n'] = codes_['\r'] = 0;
  for (std::size_t byte = 0; byte < codes_.size(); ++byte) {
    if (codes_[byte] != 0) continue;
    roles_[byte] = is_one_of(static_cast<char>(byte), kStateMarks) ? ByteRole::mark : ByteRole::gap;
  }
  tells_decimal_rows_ =
      model.grid && model.grid->rows > 1 && model.hole &&
      std::cmp_less(std::ranges::count(model.goal, *model.hole, &Cell::label), model.grid->columns);
  for (const Label& label : model.labels) {
    typeset_.keep_those_in(label.name);
    labels_are_characters_ &= character_length(label.name) == label.name.size();
  }
  for (std::size_t set = 0; set < model.sets.size(); ++set) {
    const PieceSet& pieces = model.sets[set];
    has_twists_ |= pieces.twists > 1;
    has_signs_ |= pieces.twists == 2;
    const auto labels = std::views::iota(static_cast<LabelId>(pieces.first_label),
                                         static_cast<LabelId>(pieces.first_label + pieces.labels));
    for (const LabelId label : labels) add_name(model.labels[label].name, set, {label, 0});
    if (const std::optional<Cell> hole = find_cell(".", set)) {
      for (const char alias : "0xX*_" + std::string(notation.hole_aliases))
        add_name({alias}, set, *hole);
      if (!labels_are_characters_) add_name("00", set, *hole);
    }
    for (const LabelId label : labels) add_spellings(label, set);
  }
}

std::size_t StateParser::bytes_for(const Model& model) {
  constexpr std::size_t kNodeBytes = 128;
  std::size_t bytes = name_entries(model) * sizeof(Name);
  for (const Label& label : model.labels) {
    // A twist adds two bytes to a name.
    if (label.name.size() + 2 < sizeof(Name::tail)) continue;
    bytes += (kNodeBytes + label.name.size()) * (label.twists > 1 ? kMostListedTwists : 1);
  }
  return bytes;
}

void StateParser::add_spellings(LabelId label, std::size_t set) {
  const std::string& name = model_.labels[label].name;
  const auto twisted = [&](unsigned twist) {
    return Cell{label, static_cast<std::uint16_t>(twist % model_.labels[label].twists)};
  };
  const unsigned twists = model_.sets[set].twists;
  for (unsigned twist = 1; twist < std::min(twists, kMostListedTwists); ++twist) {
    add_name(fmt::format("{}:{}", name, twist), set, twisted(twist));
  }
  if (twists == 2) {
    add_name('+' + name, set, twisted(0));
    add_name('-' + name, set, twisted(1));
  }
  if (!labels_are_characters_ && name >= "0" && name <= "9" && name.size() == 1) {
    add_name('0' + name, set, twisted(0));
  }
}

StateParser StateParser::with_wildcards(const Model& model, const Notation& notation) {
  StateParser parser(model, notation);
  parser.has_wildcards_ = true;
  for (std::size_t set = 0; set < model.sets.size(); ++set) {
    parser.add_name("?", set, kAnyCell);
    if (model.sets[set].twists != 2) continue;
    parser.add_name("+?", set, {kAnyLabel, 0});
    parser.add_name("-?", set, {kAnyLabel, 1});
  }
  return parser;
}

/// The first meaning of a text stands.
void StateParser::add_name(const std::string& text, std::size_t set, Cell cell) {
  if (text.size() >= sizeof(Name::tail)) {
    long_names_.try_emplace({set, text}, cell);
  } else if (Name& name = names_[entry_of(tail_of(text), set)]; name.tail == 0) {
    name = {tail_of(text), static_cast<std::uint32_t>(set), cell};
  }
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
std::size_t StateParser::entry_of(std::uint64_t tail, std::size_t set) const {
  for (std::size_t entry = home_of(tail, set);; entry = (entry + 1) & (names_.size() - 1)) {
    const Name& name = names_[entry];
    if (name.tail == 0 || (name.tail == tail && name.set == set)) return entry;
  }
}

std::optional<Cell> StateParser::find_name(std::string_view text, std::size_t set) const {
  if (text.size() >= sizeof(Name::tail)) {
    const auto found = long_names_.find({set, std::string(text)});
    return found != long_names_.end() ? std::optional(found->second) : std::nullopt;
  }
  const Name& name = names_[entry_of(tail_of(text), set)];
  return name.tail != 0 ? std::optional(name.cell) : std::nullopt;
}

std::optional<Cell> StateParser::find_cell(std::string_view token, std::size_t set) const {
  if (const std::optional<Cell> cell = find_name(token, set)) return cell;
  const std::size_t colon = token.find(':');
  if (colon == std::string_view::npos) {
    const std::optional<std::string> whole = whole_decimal(token);
    return whole ? find_cell(*whole, set) : std::nullopt;
  }
  const std::optional<Cell> named = find_name(token.substr(0, colon), set);
  if (!named) return std::nullopt;
  const LabelId label = named->label;
  const bool has_sign = *named != kAnyCell && (named->twist != 0 || label == kAnyLabel);
  if (has_sign) return std::nullopt;
  const std::string_view twist_text = token.substr(colon + 1);
  if (has_wildcards_ && twist_text == "?")
    return goal_cell(model_, model_.sets[set], label, kAnyTwist);
  const std::optional twist = parse_integer<std::uint16_t>(twist_text);
  if (!twist || *twist >= model_.sets[set].twists) return std::nullopt;
  return goal_cell(model_, model_.sets[set], label, *twist);
}

inline std::size_t StateParser::gap_length(std::string_view text) const {
  if (codes_[static_cast<unsigned char>(text.front())] == 0) return 1;
  return text.front() == '\xC2' ? separator_length(text) : 0;
}

std::string_view StateParser::take_token(std::string_view& text, bool by_character) const {
  while (!text.empty() && gap_length(text) > 0) text.remove_prefix(gap_length(text));
  if (text.empty()) return {};
  std::size_t length = character_length(text);
  if (has_signs_ && text.size() > 1 && (text[0] == '-' || text[0] == '+') &&
      !find_name(text.substr(0, 1), 0) && gap_length(text.substr(1)) == 0) {
    length += character_length(text.substr(1));
  }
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
  unsigned roles = 0;
  const auto has_marks = [&] { return (roles & static_cast<unsigned>(ByteRole::mark)) != 0; };
  if (labels_are_characters_) {
    for (const unsigned char byte : text) {
      tails[count] = codes_[byte];
      count += codes_[byte] != 0 ? 1 : 0;
      roles |= static_cast<unsigned>(roles_[byte]);
    }
    if (count == model_.slots()) {
      return find_cells(tails.data(), state) && (!has_marks() || finish_plain(text, true, state)) &&
             !is_decimal_row(text);
    }
    if (!has_twists_) return false;
    count = 0;
  }
  std::uint64_t tail = 0;
  for (const unsigned char byte : text) {
    const std::uint64_t is_label = codes_[byte] != 0 ? 1 : 0;
    tails[count] = tail;
    count += (tail != 0 ? 1 : 0) & ~is_label;
    tail = (tail << 8 | codes_[byte]) & -is_label;
    roles |= static_cast<unsigned>(roles_[byte]);
  }
  tails[count] = tail;
  return count + (tail != 0 ? 1 : 0) == model_.slots() && find_cells(tails.data(), state) &&
         (!has_marks() || finish_plain(text, false, state));
}

std::size_t StateParser::count_plain_labels(std::string_view text, bool by_character) const {
  std::size_t count = 0;
  bool is_in_word = false;
  for (const unsigned char byte : text) {
    const bool is_label = codes_[byte] != 0;
    count += static_cast<std::size_t>(is_label) & static_cast<std::size_t>(!is_in_word);
    is_in_word = is_label && !by_character;
  }
  return count;
}

/// Holds the marks round labels that have been read to the grammar.
bool StateParser::finish_plain(std::string_view text, bool by_character, State& state) const {
  thread_local std::vector<RowBreak> breaks;
  if (read_state_marks(text, roles_, breaks)) return false;
  count_rows(text, breaks,
             [&](std::string_view row) { return count_plain_labels(row, by_character); });
  if (check_row_breaks(model_, notation_.sheet, places(), breaks)) return false;
  if (notation_.sheet && !breaks.empty()) follow_sheet(state);
  return true;
}

bool StateParser::find_cells(const std::uint64_t* tails, State& state) const {
  state.resize(model_.slots());
  for (std::size_t set = 0, slot = 0; set < model_.sets.size(); ++set) {
    for (const std::size_t end = slot + model_.sets[set].slots; slot < end; ++slot) {
      std::size_t entry = home_of(tails[slot], set);
      while (names_[entry].tail != tails[slot] || names_[entry].set != set) {
        if (names_[entry].tail == 0) return false;
        entry = (entry + 1) & (names_.size() - 1);
      }
      state[slot] = names_[entry].cell;
    }
  }
  return true;
}

}  // namespace strata::puzzles
