#include "engine/methods/tiled/mask_kernel.hpp"

#include "engine/core/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/methods/tiled/mask_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace strata::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using WordTag = hn::ScalableTag<Word>;
constexpr std::size_t kVectorWords = hn::MaxLanes(WordTag());

HWY_INLINE hn::Vec<WordTag> count_bits(hn::Vec<WordTag> words) {
#if HWY_TARGET == HWY_SCALAR
  return hn::PopulationCount(words);
#else
  const hn::Repartition<std::uint8_t, WordTag> bytes;
  return hn::SumsOf8(hn::PopulationCount(hn::BitCast(bytes, words)));
#endif
}

template <bool kFlipsInVector, bool kHasFurther, std::size_t kVectors>
HWY_INLINE void add_term(const MaskTerm& term, std::size_t first, hn::Vec<WordTag>* merged) {
  const WordTag d;
  const auto invert = hn::Set(d, term.invert);
  const auto from_above = hn::Set(d, term.from_above);
  const auto lanes =
      hn::IndicesFromVec(d, hn::Xor(hn::Iota(d, 0), hn::Set(d, term.word_flip % kVectorWords)));
  const std::size_t vector_flip = term.word_flip / kVectorWords * kVectorWords;
  STRATA_UNROLLED (v, kVectors) {
    const std::size_t word = first + v * kVectorWords;
    auto bits = hn::LoadU(d, term.source + (word ^ vector_flip));
    if constexpr (kFlipsInVector) {
      bits = hn::TableLookupLanes(bits, lanes);
      bits = hn::Or(hn::And(from_above, hn::ShiftRightSame(bits, term.shift)),
                    hn::AndNot(from_above, hn::ShiftLeftSame(bits, term.shift)));
    }
    if constexpr (kHasFurther) {
      bits = hn::And(bits, hn::Xor(hn::LoadU(d, term.further_condition + word),
                                   hn::Set(d, term.further_invert)));
    }
    merged[v] = hn::OrAnd(merged[v], bits, hn::Xor(hn::LoadU(d, term.condition + word), invert));
  }
}

/// A strip of `kVectors` vectors stays in registers until every term is in it.
template <std::size_t kVectors>
HWY_INLINE std::uint32_t pull_strips(std::span<const MaskTerm> terms, const Word* own, Word* out,
                                     std::size_t words) {
  const WordTag d;
  auto counts = hn::Zero(d);
  for (std::size_t first = 0; first < words; first += kVectors * kVectorWords) {
    hn::Vec<WordTag> merged[kVectors];
    STRATA_UNROLLED (v, kVectors) merged[v] = hn::LoadU(d, own + first + v * kVectorWords);
    for (const MaskTerm& term : terms) {
      if (term.further_condition != nullptr) {
        add_term<true, true, kVectors>(term, first, merged);
      } else if (term.shift == 0 && term.word_flip % kVectorWords == 0) {
        add_term<false, false, kVectors>(term, first, merged);
      } else {
        add_term<true, false, kVectors>(term, first, merged);
      }
    }
    STRATA_UNROLLED (v, kVectors) {
      hn::StoreU(merged[v], d, out + first + v * kVectorWords);
      counts = hn::Add(counts, count_bits(merged[v]));
    }
  }
  return static_cast<std::uint32_t>(hn::GetLane(hn::SumOfLanes(d, counts)));
}

std::uint32_t pull_masks(std::span<const MaskTerm> terms, const Word* own, Word* out,
                         std::size_t words) {
  // Half of the registers of AVX2, which leaves the rest for a term.
  constexpr std::size_t kVectors = 8;
  return words % (kVectors * kVectorWords) == 0 ? pull_strips<kVectors>(terms, own, out, words)
                                                : pull_strips<1>(terms, own, out, words);
}

}  // namespace
}  // namespace strata::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace strata::detail {

MaskKernel mask_kernel() { return STRATA_DISPATCH(pull_masks); }

}  // namespace strata::detail
#endif
