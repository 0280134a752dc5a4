#include "puzzles/encoding/key_codec.hpp"

#include <algorithm>
#include <bit>

namespace strata::puzzles {

KeyCodec::KeyCodec(const Model& model) {
  Field field;
  for (const PieceSet& set : model.sets) {
    field.label_bits = static_cast<std::uint8_t>(std::bit_width((set.labels - 1) | 1));
    field.twist_bits = static_cast<std::uint8_t>(std::bit_width(set.twists - 1));
    field.first_label = static_cast<LabelId>(set.first_label);
    for (std::size_t slot = 0; slot < set.slots; ++slot) {
      if (field.shift + field.bits() > 64) {
        ++field.word;
        field.shift = 0;
      }
      fields_.push_back(field);
      field.shift = static_cast<std::uint8_t>(field.shift + field.bits());
    }
  }
}

void KeyCodec::pack(const State& state, Word* key) const {
  std::fill_n(key, width(), 0);
  for (std::size_t slot = 0; slot < fields_.size(); ++slot) {
    key[fields_[slot].word] |= fields_[slot].placed(state[slot]);
  }
}

std::vector<Word> KeyCodec::pack(const State& state) const {
  std::vector<Word> key(width());
  pack(state, key.data());
  return key;
}

void KeyCodec::unpack(const Word* key, State& state) const {
  state.resize(fields_.size());
  for (std::size_t slot = 0; slot < fields_.size(); ++slot)
    state[slot] = fields_[slot].cell_in(key);
}

State KeyCodec::unpack(const Word* key) const {
  State state;
  unpack(key, state);
  return state;
}

std::vector<Word> KeyCodec::wildcards_of(const State& pattern) const {
  std::vector<Word> bits(width());
  for (std::size_t slot = 0; slot < fields_.size(); ++slot) {
    const Field& field = fields_[slot];
    if (pattern[slot].label == kAnyLabel) bits[field.word] |= field.label_mask();
    if (pattern[slot].twist == kAnyTwist) bits[field.word] |= field.twist_mask();
  }
  return bits;
}

State KeyCodec::pattern_of(const Word* key, const Word* wildcards) const {
  State pattern = unpack(key);
  for (std::size_t slot = 0; slot < fields_.size(); ++slot) {
    const Field& field = fields_[slot];
    const Word open = wildcards[field.word] & field.mask();
    if (open == field.mask()) pattern[slot] = kAnyCell;
    if (open == field.label_mask()) pattern[slot].label = kAnyLabel;
    if (open != 0 && open == field.twist_mask()) pattern[slot].twist = kAnyTwist;
  }
  return pattern;
}

}  // namespace strata::puzzles
