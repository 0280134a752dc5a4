#include "engine/methods/tiled/twist_kernel.hpp"

#include <utility>

#include "engine/core/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/methods/tiled/twist_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace strata::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Plain loads, which are quicker than the gather instruction on many processors.
template <class D>
HWY_INLINE hn::Vec<D> gather_words(D d, const Word* source, const std::uint8_t* from) {
  constexpr std::size_t kWords = hn::MaxLanes(D());
  if constexpr (kWords == 1) {
    return hn::LoadU(d, source + from[0]);
  } else {
    const hn::Half<D> half;
    // Unqualified, since the scalar target has no such name.
    return Combine(d, gather_words(half, source, from + kWords / 2),
                   gather_words(half, source, from));
  }
}

/// Loads the words that the strip from `first` on takes.
template <std::size_t kVectors, class D>
HWY_INLINE void take_words(D d, const TwistMove& move, const Word* source, std::size_t first,
                           hn::Vec<D>* strip) {
  constexpr std::size_t kWords = hn::MaxLanes(D());
  if constexpr (kWords > 1) {
    if (move.word_flip) {
      const std::size_t vector_flip = *move.word_flip / kWords * kWords;
      const auto lanes =
          hn::IndicesFromVec(d, hn::Xor(hn::Iota(d, 0), hn::Set(d, *move.word_flip % kWords)));
      STRATA_UNROLLED (v, kVectors) {
        const Word* words = source + ((first + v * kWords) ^ vector_flip);
        strip[v] = hn::TableLookupLanes(hn::LoadU(d, words), lanes);
      }
      return;
    }
  }
  STRATA_UNROLLED (v, kVectors) strip[v] = gather_words(d, source, &move.words[first + v * kWords]);
}

template <std::size_t kVectors, class D>
HWY_INLINE void turn_digit(D d, const DigitTurn& turn, hn::Vec<D>* strip) {
  const auto from_above = hn::Set(d, turn.from_above);
  const auto from_below = hn::Set(d, turn.from_below);
  STRATA_UNROLLED (v, kVectors) {
    strip[v] = hn::OrAnd(hn::And(hn::ShiftRightSame(strip[v], turn.down), from_above),
                         hn::ShiftLeftSame(strip[v], turn.up), from_below);
  }
}

/// Pulls whole strips of `kVectors` vectors, starting at `first`, which it advances.
/// A strip stays in registers until every source is in it.
template <std::size_t kVectors, class D>
HWY_INLINE std::uint32_t pull_twist_strips(D d, const TwistRun& run, std::size_t& first) {
  constexpr std::size_t kWords = hn::MaxLanes(D());
  constexpr std::size_t kLineWords = 8;
  auto counts = hn::Zero(d);
  for (; first + kVectors * kWords <= run.words; first += kVectors * kWords) {
    hn::Vec<D> merged[kVectors];
    STRATA_UNROLLED (v, kVectors) merged[v] = hn::LoadU(d, run.own + first + v * kWords);
    for (std::size_t i = 0; i < run.moves.size(); ++i) {
      if (const Word* ahead = run.ahead[i]; kWords > 1 && ahead != nullptr) {
        for (std::size_t word = 0; word < kVectors * kWords; word += kLineWords)
          __builtin_prefetch(ahead + first + word, 0, 2);
      }
      if (run.sources[i] == nullptr) continue;
      hn::Vec<D> moved[kVectors];
      take_words<kVectors>(d, run.moves[i], run.sources[i], first, moved);
      for (const DigitTurn& turn : run.moves[i].turns) turn_digit<kVectors>(d, turn, moved);
      STRATA_UNROLLED (v, kVectors) merged[v] = hn::Or(merged[v], moved[v]);
    }
    STRATA_UNROLLED (v, kVectors) {
      hn::StoreU(merged[v], d, run.out + first + v * kWords);
      counts = hn::Add(counts, hn::PopulationCount(merged[v]));
    }
  }
  return static_cast<std::uint32_t>(hn::GetLane(hn::SumOfLanes(d, counts)));
}

std::uint32_t pull_twists(const TwistRun& run) {
  // A strip and a source take half of the registers.
  constexpr std::size_t kVectors = HWY_TARGET == HWY_AVX3 ? 8 : 4;
  std::size_t first = 0;
  std::uint32_t count = pull_twist_strips<kVectors>(hn::ScalableTag<Word>(), run, first);
  count += pull_twist_strips<1>(hn::ScalableTag<Word>(), run, first);
  return count + pull_twist_strips<1>(hn::CappedTag<Word, 1>(), run, first);
}

}  // namespace
}  // namespace strata::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace strata::detail {

TwistMove::TwistMove(std::vector<std::uint8_t> from, std::vector<DigitTurn> digit_turns)
    : words(std::move(from)), turns(std::move(digit_turns)) {
  for (std::size_t word = 0; word < words.size(); ++word) {
    if (words[word] != (word ^ words[0])) return;
  }
  word_flip = words[0];
}

TwistKernel twist_kernel() { return STRATA_DISPATCH(pull_twists); }

}  // namespace strata::detail
#endif
