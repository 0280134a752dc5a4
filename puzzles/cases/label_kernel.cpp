#include <algorithm>

#include "engine/core/dispatch.hpp"
#include "puzzles/cases/label_layout.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "puzzles/cases/label_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace strata::puzzles::HWY_NAMESPACE {
namespace {

constexpr std::size_t kVector = LabelLayout::kVector;

#if HWY_TARGET == HWY_SCALAR

bool pack_record(const LabelLayout& layout, const std::uint8_t* record, Word& key) {
  for (std::size_t place = 0; place < layout.bytes; ++place) {
    if (((record[place] ^ layout.text[place]) & layout.is_fixed[place]) != 0) return false;
  }
  key = 0;
  std::array<std::uint64_t, 2> sums{};
  for (std::size_t slot = 0; slot < layout.slots; ++slot) {
    std::uint8_t character = layout.filler[slot];
    for (std::size_t vector = 0; vector * kVector < layout.bytes; ++vector) {
      const std::uint8_t source = layout.sources[vector][slot];
      if (source != LabelLayout::kNothing) character = record[vector * kVector + source];
    }
    const std::size_t entry = (character + layout.offsets[character / kVector]) % kVector;
    if (layout.characters[entry] != character) return false;
    key |= Word{layout.codes[entry]} << (slot * layout.bits_per_slot);
    sums[0] += layout.weights[0][entry];
    sums[1] += layout.weights[1][entry];
  }
  return sums == layout.sums;
}

std::size_t pack_records(const LabelLayout& layout, const char* text, std::size_t stride,
                         std::size_t count, Word* keys) {
  const auto* records = reinterpret_cast<const std::uint8_t*>(text);
  std::size_t done = 0;
  while (done < count && pack_record(layout, records + done * stride, keys[done])) ++done;
  return done;
}

LabelKernel choose_kernel(std::size_t /*slots*/, std::size_t /*bytes*/) { return pack_records; }

#else

namespace hn = hwy::HWY_NAMESPACE;

/// A byte shuffle stays within its sixteen bytes, so a wider vector takes several records.
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_records(Tag d, const char* text, std::size_t stride) {
  if constexpr (hn::MaxLanes(Tag()) == kVector) {
    return hn::LoadU(d, reinterpret_cast<const std::uint8_t*>(text));
  } else {
    constexpr hn::Half<Tag> kHalf;
    const char* upper = text + hn::MaxLanes(kHalf) / kVector * stride;
    return hn::Combine(d, load_records(kHalf, upper, stride), load_records(kHalf, text, stride));
  }
}

/// Joins each two neighbouring runs of `bytes` codes at the low end of the first.
template <class Tag>
HWY_INLINE hn::Vec<Tag> join_codes(Tag d, hn::Vec<Tag> words, int bytes, int bits, Word each) {
  const Word kept = ((Word{1} << (2 * bytes * bits)) - 1) * each;
  return hn::And(hn::Or(words, hn::ShiftRightSame(words, bytes * (8 - bits))), hn::Set(d, kept));
}

/// Packs whole vectors of records. Each is `kInputs` shuffles of text and `kOutputs` of labels.
template <std::size_t kInputs, std::size_t kOutputs, class Tag>
HWY_INLINE std::size_t pack_vectors(Tag d, const LabelLayout& layout, const char* text,
                                    std::size_t stride, std::size_t count,
                                    Word* HWY_RESTRICT keys) {
  constexpr std::size_t kRecords = hn::MaxLanes(Tag()) / kVector;
  const hn::Repartition<Word, Tag> w;
  const int bits = layout.bits_per_slot;
  const auto table = [d](const auto& bytes, std::size_t part = 0)
                         HWY_ATTR { return hn::LoadDup128(d, &bytes[part * kVector]); };
  std::size_t done = 0;
  for (; done + kRecords <= count; done += kRecords, text += kRecords * stride) {
    auto wrong = hn::Zero(d);
    hn::Vec<Tag> parts[kInputs];
#pragma GCC unroll 4
    for (std::size_t in = 0; in < kInputs; ++in) {
      parts[in] = load_records(d, text + in * kVector, stride);
      wrong =
          hn::OrAnd(wrong, hn::Xor(parts[in], table(layout.text, in)), table(layout.is_fixed, in));
    }
    auto key = hn::Zero(w);
    auto sums = hn::Zero(w);
#pragma GCC unroll 2
    for (std::size_t out = 0; out < kOutputs; ++out) {
      auto labels = table(layout.filler, out);
#pragma GCC unroll 4
      for (std::size_t in = 0; in < kInputs; ++in) {
        labels = hn::Or(labels, hn::TableLookupBytesOr0(parts[in], table(layout.sources[in], out)));
      }
      const auto offsets = hn::TableLookupBytes(table(layout.offsets), hn::ShiftRight<4>(labels));
      auto entries = hn::And(hn::Add(labels, offsets), hn::Set(d, kVector - 1));
      wrong =
          hn::Or(wrong, hn::Xor(labels, hn::TableLookupBytes(table(layout.characters), entries)));

      entries = hn::Or(entries, table(layout.unused, out));
      const auto low = hn::SumsOf8(hn::TableLookupBytesOr0(table(layout.weights[0]), entries));
      const auto high = hn::SumsOf8(hn::TableLookupBytesOr0(table(layout.weights[1]), entries));
      sums = hn::Add(sums, hn::Or(low, hn::ShiftLeft<32>(high)));

      auto codes = hn::BitCast(w, hn::TableLookupBytesOr0(table(layout.codes), entries));
      codes = join_codes(w, codes, 1, bits, 0x0001000100010001);
      codes = join_codes(w, codes, 2, bits, 0x0000000100000001);
      codes = join_codes(w, codes, 4, bits, 1);
      key = hn::Or(key, hn::ShiftLeftSame(codes, static_cast<int>(out * kVector) * bits));
    }
    // Each record's two words hold half of its sums and half of its key.
    sums = hn::Xor(hn::Add(sums, hn::Shuffle01(sums)),
                   hn::Set(w, layout.sums[0] | layout.sums[1] << 32));
    if (!hn::AllTrue(d, hn::Eq(hn::Or(wrong, hn::BitCast(d, sums)), hn::Zero(d)))) break;
    key = hn::Or(key, hn::ShiftLeftSame(hn::Shuffle01(key), 8 * bits));
    const hn::Half<decltype(w)> half;
    hn::StoreU(hn::LowerHalf(half, hn::ConcatEven(w, key, key)), half, keys + done);
  }
  return done;
}

template <std::size_t kInputs, std::size_t kOutputs>
std::size_t pack_records_of(const LabelLayout& layout, const char* text, std::size_t stride,
                            std::size_t count, Word* keys) {
  // In a file of several layouts, the run has often ended before a wide vector would pay.
  constexpr std::size_t kShortRun = 8;
  const hn::Full128<std::uint8_t> narrow;
  std::size_t done = pack_vectors<kInputs, kOutputs>(narrow, layout, text, stride,
                                                     std::min(count, kShortRun), keys);
  if (done < kShortRun) return done;
  done += pack_vectors<kInputs, kOutputs>(hn::ScalableTag<std::uint8_t>(), layout,
                                          text + done * stride, stride, count - done, keys + done);
  return done + pack_vectors<kInputs, kOutputs>(narrow, layout, text + done * stride, stride,
                                                count - done, keys + done);
}

LabelKernel choose_kernel(std::size_t slots, std::size_t bytes) {
  if (slots > kVector) return bytes <= 2 * kVector ? pack_records_of<2, 2> : pack_records_of<4, 2>;
  if (bytes <= kVector) return pack_records_of<1, 1>;
  return bytes <= 2 * kVector ? pack_records_of<2, 1> : pack_records_of<4, 1>;
}

#endif

}  // namespace
}  // namespace strata::puzzles::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace strata::puzzles {

LabelKernel label_kernel(std::size_t slots, std::size_t bytes) {
  return STRATA_DISPATCH(choose_kernel)(slots, bytes);
}

}  // namespace strata::puzzles
#endif
