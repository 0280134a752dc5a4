// Where the labels of one state stand in a text of fixed length, as tables for vector instructions.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "puzzles/encoding/key_codec.hpp"

namespace strata::puzzles {

struct LabelLayout;

/// Packs the states that start every `stride` bytes until one does not fit, and returns how many
/// did, at most `count`. `LabelLayout::kMostBytes` must be readable from the start of each.
using LabelKernel = std::size_t (*)(const LabelLayout& layout, const char* text, std::size_t stride,
                                    std::size_t count, Word* keys);

LabelKernel label_kernel(std::size_t slots, std::size_t bytes);

/// Of which pieces a state must have as many as the goal.
enum class CountedPieces : std::uint8_t { all, holes, none };

struct alignas(16) LabelLayout {
  static constexpr std::size_t kVector = 16;
  static constexpr std::size_t kMostBytes = 4 * kVector;
  static constexpr std::size_t kMostSlots = 2 * kVector;
  /// As an index into a table, it gives zero.
  static constexpr std::uint8_t kNothing = 0x80;

  template <std::size_t kSize>
  using Bytes = std::array<std::uint8_t, kSize>;
  using Table = Bytes<kVector>;

  /// `pattern` has a zero for each label. Returns false if the tables cannot express it.
  bool set(const Model& model, std::string_view pattern, std::string_view hole_aliases,
           CountedPieces counted);

  /// Where `is_fixed` is all ones, a record must equal `text`.
  Bytes<kMostBytes> text{};
  Bytes<kMostBytes> is_fixed{};
  /// For each vector of the record, where in it each slot's label is.
  std::array<Bytes<kMostSlots>, kMostBytes / kVector> sources{};
  /// Some label past the last slot, and zero before it.
  Bytes<kMostSlots> filler{};
  /// `kNothing` past the last slot.
  Bytes<kMostSlots> unused{};

  /// A perfect hash: a character's entry is `(it + offsets[it / 16]) % 16`.
  Table offsets{};
  Table characters{};
  Table codes{};
  /// The labels' weights add up to these sums only if the counted pieces are right.
  std::array<Table, 2> weights{};
  std::array<std::uint64_t, 2> sums{};

  std::size_t bytes = 0;
  std::size_t slots = 0;
  int bits_per_slot = 0;
  LabelKernel pack = nullptr;
};

/// Whether any state of this puzzle could have a layout.
bool has_label_layouts(const Model& model);

}  // namespace strata::puzzles
