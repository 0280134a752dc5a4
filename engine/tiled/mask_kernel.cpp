#include "engine/tiled/mask_kernel.hpp"

#include <cstring>

#include "engine/system/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/tiled/mask_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace strata::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using WordTag = hn::ScalableTag<Word>;
constexpr std::size_t kVectorWords = hn::MaxLanes(WordTag());

template <bool kFlipsInVector>
HWY_INLINE void add_term(const MaskTerm term, Word* HWY_RESTRICT out, std::size_t words) {
  const WordTag d;
  const auto invert = hn::Set(d, term.invert);
  const auto from_above = hn::Set(d, term.from_above);
  const auto lanes =
      hn::IndicesFromVec(d, hn::Xor(hn::Iota(d, 0), hn::Set(d, term.word_flip % kVectorWords)));
  const std::size_t vector_flip = term.word_flip / kVectorWords * kVectorWords;
  for (std::size_t word = 0; word < words; word += kVectorWords) {
    auto bits = hn::LoadU(d, term.source + (word ^ vector_flip));
    if constexpr (kFlipsInVector) {
      bits = hn::TableLookupLanes(bits, lanes);
      bits = hn::Or(hn::And(from_above, hn::ShiftRightSame(bits, term.shift)),
                    hn::AndNot(from_above, hn::ShiftLeftSame(bits, term.shift)));
    }
    const auto condition = hn::Xor(hn::LoadU(d, term.condition + word), invert);
    hn::StoreU(hn::OrAnd(hn::LoadU(d, out + word), bits, condition), d, out + word);
  }
}

std::uint32_t pull_masks(std::span<const MaskTerm> terms, const Word* own, Word* out,
                         std::size_t words) {
  if (own != out) std::memcpy(out, own, words * sizeof(Word));
  for (const MaskTerm& term : terms) {
    if (term.shift == 0 && term.word_flip % kVectorWords == 0) {
      add_term<false>(term, out, words);
    } else {
      add_term<true>(term, out, words);
    }
  }
  const WordTag d;
  auto counts = hn::Zero(d);
  for (std::size_t word = 0; word < words; word += kVectorWords) {
#if HWY_TARGET == HWY_SCALAR
    counts = hn::Add(counts, hn::PopulationCount(hn::LoadU(d, out + word)));
#else
    const auto bytes =
        hn::BitCast(hn::Repartition<std::uint8_t, WordTag>(), hn::LoadU(d, out + word));
    counts = hn::Add(counts, hn::SumsOf8(hn::PopulationCount(bytes)));
#endif
  }
  return static_cast<std::uint32_t>(hn::GetLane(hn::SumOfLanes(d, counts)));
}

}  // namespace
}  // namespace strata::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace strata::detail {

MaskKernel mask_kernel() { return STRATA_DISPATCH(pull_masks); }

}  // namespace strata::detail
#endif
