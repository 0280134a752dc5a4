// States packed into words. Each slot is a field, in order from the low bits of the first word,
// and no field spans two words. Unused bits are zero.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "puzzles/model/model.hpp"
#include "strata/detail/space.hpp"

namespace strata::puzzles {

using detail::Direction;
using detail::MoveId;
using detail::Word;

/// Holds the label less `first_label`, and above it the twist.
struct Field {
  std::uint32_t word = 0;
  std::uint8_t shift = 0;
  std::uint8_t label_bits = 0;
  std::uint8_t twist_bits = 0;
  LabelId first_label = 0;

  unsigned bits() const { return label_bits + twist_bits; }
  Word mask() const { return ((Word{1} << bits()) - 1) << shift; }
  Word label_mask() const { return ((Word{1} << label_bits) - 1) << shift; }
  Word twist_mask() const { return mask() ^ label_mask(); }
  unsigned value_in(const Word* key) const {
    return static_cast<unsigned>(key[word] >> shift) & ((1U << bits()) - 1);
  }
  Cell cell_in(const Word* key) const {
    const unsigned value = value_in(key);
    return {static_cast<LabelId>(first_label + (value & ((1U << label_bits) - 1))),
            static_cast<std::uint16_t>(value >> label_bits)};
  }
  /// The cell's bits, in their place within the word.
  Word placed(Cell cell) const {
    return (Word{cell.twist} << label_bits | static_cast<Word>(cell.label - first_label)) << shift;
  }
};

class KeyCodec {
 public:
  explicit KeyCodec(const Model& model);

  std::size_t width() const { return fields_.back().word + 1; }
  std::span<const Field> fields() const { return fields_; }

  void pack(const State& state, Word* key) const;
  std::vector<Word> pack(const State& state) const;
  void unpack(const Word* key, State& state) const;
  State unpack(const Word* key) const;

  /// The bits of the labels and twists that a pattern leaves open.
  std::vector<Word> wildcards_of(const State& pattern) const;
  /// The pattern that has these wildcards, and was `filled` to make the key.
  State pattern_of(const Word* key, const Word* wildcards) const;
  /// The two keys differ only in the bits of the wildcards.
  bool agree(const Word* a, const Word* b, const Word* wildcards) const {
    for (std::size_t word = 0; word < width(); ++word) {
      if (((a[word] ^ b[word]) & ~wildcards[word]) != 0) return false;
    }
    return true;
  }

 private:
  std::vector<Field> fields_;
};

}  // namespace strata::puzzles
