// The fast path. A layout says which bytes of a record are labels and what all the others are.
// It is learned from a record that the tolerant reader accepted, and it accepts only records that
// differ from that one in their labels and that hold the right pieces.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "puzzles/cases/record_reader.hpp"
#include "puzzles/encoding/key_codec.hpp"

namespace strata::puzzles {

struct alignas(16) Layout {
  static constexpr std::size_t kVector = 16;
  static constexpr std::size_t kMostBytes = 4 * kVector;
  static constexpr std::size_t kMostSlots = 2 * kVector;
  /// As an index into a table, it gives zero.
  static constexpr std::uint8_t kNothing = 0x80;

  template <std::size_t kSize>
  using Bytes = std::array<std::uint8_t, kSize>;
  using Table = Bytes<kVector>;

  /// Where `is_fixed` is all ones, a record must equal `text`.
  Bytes<kMostBytes> text{};
  Bytes<kMostBytes> is_fixed{};
  /// For each vector of the record, where in it each slot's label is.
  std::array<Bytes<kMostSlots>, kMostBytes / kVector> sources{};
  /// Labels that the record leaves out: a stripped hole, and filler past the last slot.
  Bytes<kMostSlots> implied{};
  /// `kNothing` past the last slot.
  Bytes<kMostSlots> unused{};

  /// A perfect hash: a character's entry is `(it + offsets[it / 16]) % 16`.
  Table offsets{};
  Table characters{};
  Table codes{};
  /// The labels' weights add up to these sums only if every piece is there the right number of
  /// times.
  std::array<Table, 2> weights{};
  std::array<std::uint64_t, 2> sums{};

  std::size_t bytes = 0;
  std::size_t lines = 0;
  std::size_t slots = 0;
  int bits_per_slot = 0;
};

/// Whether any record of this puzzle could have a layout.
bool has_layouts(const Model& model);

std::optional<Layout> learn_layout(const Model& model, const CaseSyntax& syntax,
                                   const Record& record);

/// Packs records from the front of `text` until one does not fit, and returns how many did, at
/// most `count`. `Layout::kMostBytes` must be readable from the start of each.
using LayoutKernel = std::size_t (*)(const Layout& layout, const char* text, std::size_t count,
                                     Word* keys);

LayoutKernel layout_kernel();

}  // namespace strata::puzzles
