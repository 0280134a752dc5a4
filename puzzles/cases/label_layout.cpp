#include "puzzles/cases/label_layout.hpp"

#include <algorithm>
#include <bitset>
#include <string>
#include <vector>

namespace strata::puzzles {
namespace {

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

void set_places(LabelLayout& layout, std::string_view pattern, std::uint8_t filler) {
  constexpr std::size_t kVector = LabelLayout::kVector;
  layout.bytes = pattern.size();
  for (auto& sources : layout.sources) sources.fill(LabelLayout::kNothing);
  for (std::size_t place = 0; place < pattern.size(); ++place) {
    layout.text[place] = pattern[place];
    layout.is_fixed[place] = pattern[place] != '\0' ? 0xFF : 0;
    if (pattern[place] == '\0') layout.sources[place / kVector][layout.slots++] = place % kVector;
  }
  std::fill(layout.filler.begin() + layout.slots, layout.filler.end(), filler);
  std::fill(layout.unused.begin() + layout.slots, layout.unused.end(), LabelLayout::kNothing);
}

/// Slides each run of sixteen characters along until it collides with none placed before.
bool find_perfect_hash(LabelLayout& layout, std::span<const Spelling> spellings) {
  std::bitset<LabelLayout::kVector> taken;
  for (std::size_t run = 0; run < LabelLayout::kVector; ++run) {
    std::bitset<LabelLayout::kVector> entries;
    for (const Spelling spelling : spellings) {
      if (spelling.character / LabelLayout::kVector != run) continue;
      entries.set(spelling.character % LabelLayout::kVector);
    }
    while ((entries & taken).any()) {
      if (++layout.offsets[run] == LabelLayout::kVector) return false;
      entries = entries << 1 | entries >> (LabelLayout::kVector - 1);
    }
    taken |= entries;
  }
  return true;
}

/// The weights are the place values of a mixed radix whose largest digits are the goal's counts.
/// Any other way to make the same sums carries, and so takes more pieces than there are slots.
bool set_labels(LabelLayout& layout, const Model& model, std::span<const Spelling> spellings,
                CountedPieces counted) {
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
    const bool is_counted =
        counted == CountedPieces::all || (counted == CountedPieces::holes && label == model.hole);
    for (const auto [character, its_label] : spellings) {
      if (its_label != label) continue;
      const std::size_t entry =
          (character + layout.offsets[character / LabelLayout::kVector]) % LabelLayout::kVector;
      layout.characters[entry] = character;
      layout.codes[entry] = static_cast<std::uint8_t>(label);
      layout.weights[table][entry] = static_cast<std::uint8_t>(is_counted ? weight : 0);
    }
    if (!is_counted) continue;
    layout.sums[table] += weight * counts[label];
    weight *= counts[label] + 1;
  }
  return true;
}

}  // namespace

bool has_label_layouts(const Model& model) {
  const auto is_plain_character = [](const Label& label) {
    return label.name.size() == 1 && label.name.find_first_of("->") == std::string::npos;
  };
  if (model.sets.size() > 1 || model.slots() > LabelLayout::kMostSlots || !model.bans.empty() ||
      !std::ranges::all_of(model.labels, is_plain_character) ||
      std::ranges::min(count_labels(model, model.goal)) == 0) {
    return false;
  }
  const KeyCodec codec(model);
  return codec.width() == 1 && codec.fields().front().bits() <= 4;
}

bool LabelLayout::set(const Model& model, std::string_view pattern, std::string_view hole_aliases,
                      CountedPieces counted) {
  const std::vector<Spelling> spellings = spell_labels(model, hole_aliases);
  if (pattern.size() > kMostBytes || std::ranges::count(pattern, '\0') != std::ssize(model.goal) ||
      !set_labels(*this, model, spellings, counted)) {
    return false;
  }
  set_places(*this, pattern, spellings.front().character);
  bits_per_slot = static_cast<int>(KeyCodec(model).fields().front().bits());
  pack = label_kernel(slots, bytes);
  return true;
}

}  // namespace strata::puzzles
