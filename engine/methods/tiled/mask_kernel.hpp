// The inner loop for tiles whose bit index is a colour mask, so that a move flips bits of the
// index wherever a condition on the index holds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "strata/detail/space.hpp"

namespace strata::detail {

/// A tile is a whole number of the widest vectors.
inline constexpr std::size_t kLeastMaskWords = 8;

/// Gives each bit whose condition holds the source's bit at the flipped index.
struct MaskTerm {
  const Word* source;
  /// One bit for each of the tile's, and what to exclusive-or every word of that with.
  const Word* condition;
  Word invert;
  /// The flip of the word's index.
  std::size_t word_flip;
  /// Within a word, the bits in `from_above` come from `shift` higher and the others from lower.
  int shift;
  Word from_above;
  /// Null, or another condition that must hold too.
  const Word* further_condition = nullptr;
  Word further_invert = 0;
};

/// Stores `own` and all the terms in `out`. Returns how many bits that sets.
using MaskKernel = std::uint32_t (*)(std::span<const MaskTerm> terms, const Word* own, Word* out,
                                     std::size_t words);

MaskKernel mask_kernel();

}  // namespace strata::detail
