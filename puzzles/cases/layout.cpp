#include "puzzles/cases/layout.hpp"

#include <algorithm>
#include <bitset>
#include <string>
#include <vector>

namespace strata::puzzles {
namespace {

/// For each slot, where its label is in the record. A hole that was stripped is nowhere.
using LabelPlaces = std::vector<std::optional<std::size_t>>;

struct Spelling {
  std::uint8_t character;
  LabelId label;
};

std::vector<Spelling> spell_labels(const Model& model, std::string_view hole_aliases) {
  std::vector<Spelling> spellings;
  spellings.reserve(model.labels.size() + hole_aliases.size());
  for (std::size_t label = 0; label < model.labels.size(); ++label) {
    spellings.push_back(
        {static_cast<std::uint8_t>(model.labels[label].name[0]), static_cast<LabelId>(label)});
  }
  for (const char alias : hole_aliases) {
    spellings.push_back({static_cast<std::uint8_t>(alias), *model.hole});
  }
  return spellings;
}

/// Rows of one character a square, in which a space can be the hole.
LabelPlaces places_in_tight_rows(std::string_view pattern) {
  LabelPlaces places;
  LineCursor cursor(pattern, Ending::file);
  while (const std::optional<Line> row = cursor.next()) {
    const std::string_view text = row->content;
    if (text.size() < kBoardSide - 1 || text.find_first_not_of("01.* ") != std::string_view::npos ||
        text.find_first_not_of(' ', kBoardSide) != std::string_view::npos) {
      return {};
    }
    for (std::size_t column = 0; column < kBoardSide; ++column) {
      places.emplace_back();
      if (column < text.size()) places.back() = text.data() + column - pattern.data();
    }
  }
  return places;
}

LabelPlaces places_of_labels(std::string_view pattern, std::span<const Spelling> spellings) {
  LabelPlaces places;
  for (std::size_t place = 0; place < pattern.size(); ++place) {
    const auto byte = static_cast<std::uint8_t>(pattern[place]);
    if (std::ranges::count(spellings, byte, &Spelling::character) > 0) places.emplace_back(place);
  }
  return places;
}

void set_places(Layout& layout, std::string_view pattern, const LabelPlaces& places,
                std::uint8_t filler) {
  layout.bytes = pattern.size();
  LineCursor cursor(pattern, Ending::file);
  while (cursor.next_or_blank()) ++layout.lines;
  std::ranges::copy(pattern, layout.text.begin());
  std::fill_n(layout.is_fixed.begin(), pattern.size(), 0xFF);
  for (auto& sources : layout.sources) sources.fill(Layout::kNothing);
  for (std::size_t slot = 0; slot < Layout::kMostSlots; ++slot) {
    if (slot >= places.size()) {
      layout.implied[slot] = filler;
      layout.unused[slot] = Layout::kNothing;
    } else if (const std::optional<std::size_t> place = places[slot]) {
      layout.sources[*place / Layout::kVector][slot] = *place % Layout::kVector;
      layout.is_fixed[*place] = 0;
    } else {
      layout.implied[slot] = '.';
    }
  }
}

/// Slides each run of sixteen characters along until it collides with none placed before.
bool find_perfect_hash(Layout& layout, std::span<const Spelling> spellings) {
  std::bitset<Layout::kVector> taken;
  for (std::size_t run = 0; run < Layout::kVector; ++run) {
    std::bitset<Layout::kVector> entries;
    for (const Spelling spelling : spellings) {
      if (spelling.character / Layout::kVector != run) continue;
      entries.set(spelling.character % Layout::kVector);
    }
    while ((entries & taken).any()) {
      if (++layout.offsets[run] == Layout::kVector) return false;
      entries = entries << 1 | entries >> (Layout::kVector - 1);
    }
    taken |= entries;
  }
  return true;
}

/// The weights are the place values of a mixed radix whose largest digits are the goal's counts.
/// Any other way to make the same sums carries, and so takes more pieces than there are slots.
bool set_labels(Layout& layout, const Model& model, std::span<const Spelling> spellings) {
  if (!find_perfect_hash(layout, spellings)) return false;
  // A character that has an entry of its own can never match in another.
  layout.characters.fill(spellings.front().character);
  const std::vector<std::size_t> counts = count_labels(model, model.goal);
  std::size_t table = 0;
  std::size_t weight = 1;
  for (std::size_t label = 0; label < counts.size(); ++label) {
    if (weight > UINT8_MAX) {
      weight = 1;
      if (++table == layout.weights.size()) return false;
    }
    for (const auto [character, its_label] : spellings) {
      if (its_label != label) continue;
      const std::size_t entry =
          (character + layout.offsets[character / Layout::kVector]) % Layout::kVector;
      layout.characters[entry] = character;
      layout.codes[entry] = static_cast<std::uint8_t>(label);
      layout.weights[table][entry] = static_cast<std::uint8_t>(weight);
    }
    layout.sums[table] += weight * counts[label];
    weight *= counts[label] + 1;
  }
  return true;
}

}  // namespace

bool has_layouts(const Model& model) {
  const auto is_plain_character = [](const Label& label) {
    return label.name.size() == 1 && label.name.find_first_of("->") == std::string::npos;
  };
  if (model.sets.size() > 1 || model.slots() > Layout::kMostSlots || !model.bans.empty() ||
      !std::ranges::all_of(model.labels, is_plain_character) ||
      std::ranges::min(count_labels(model, model.goal)) == 0) {
    return false;
  }
  const KeyCodec codec(model);
  return codec.width() == 1 && codec.fields().front().bits() <= 4;
}

std::optional<Layout> learn_layout(const Model& model, const CaseSyntax& syntax,
                                   const Record& record) {
  const std::string_view pattern = record.pattern;
  if (pattern.empty() || pattern.size() > Layout::kMostBytes ||
      pattern.find_first_of("#:") != std::string_view::npos ||
      (pattern.back() != '\n' && pattern.back() != '\r')) {
    return std::nullopt;
  }
  LabelPlaces places = record.is_board ? places_in_tight_rows(pattern) : LabelPlaces{};
  const std::string_view board_aliases = places.empty() ? "*" : "* ";
  const auto spellings = spell_labels(model, record.is_board ? board_aliases : syntax.hole_aliases);
  if (places.empty()) places = places_of_labels(pattern, spellings);

  Layout layout{.slots = model.slots(),
                .bits_per_slot = static_cast<int>(KeyCodec(model).fields().front().bits())};
  if (places.size() != model.slots() || !set_labels(layout, model, spellings)) return std::nullopt;
  set_places(layout, pattern, places, spellings.front().character);
  return layout;
}

}  // namespace strata::puzzles
