#include <algorithm>

#include "engine/system/dispatch.hpp"
#include "puzzles/cases/layout.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "puzzles/cases/layout_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace strata::puzzles::HWY_NAMESPACE {
namespace {

constexpr std::size_t kVector = Layout::kVector;

#if HWY_TARGET == HWY_SCALAR

bool pack_record(const Layout& layout, const std::uint8_t* record, Word& key) {
  for (std::size_t place = 0; place < layout.bytes; ++place) {
    if (((record[place] ^ layout.text[place]) & layout.is_fixed[place]) != 0) return false;
  }
  key = 0;
  std::array<std::uint64_t, 2> sums{};
  for (std::size_t slot = 0; slot < layout.slots; ++slot) {
    std::uint8_t character = layout.implied[slot];
    for (std::size_t vector = 0; vector * kVector < layout.bytes; ++vector) {
      const std::uint8_t source = layout.sources[vector][slot];
      if (source != Layout::kNothing) character = record[vector * kVector + source];
    }
    const std::size_t entry = (character + layout.offsets[character / kVector]) % kVector;
    if (layout.characters[entry] != character) return false;
    key |= Word{layout.codes[entry]} << (slot * layout.bits_per_slot);
    sums[0] += layout.weights[0][entry];
    sums[1] += layout.weights[1][entry];
  }
  return sums == layout.sums;
}

std::size_t pack_records(const Layout& layout, const char* text, std::size_t count, Word* keys) {
  const auto* records = reinterpret_cast<const std::uint8_t*>(text);
  std::size_t done = 0;
  while (done < count && pack_record(layout, records + done * layout.bytes, keys[done])) ++done;
  return done;
}

#else

namespace hn = hwy::HWY_NAMESPACE;
using ByteTag = hn::Full128<std::uint8_t>;
using PairTag = hn::Full128<Word>;
using ByteVector = hn::Vec<ByteTag>;
using WordPair = hn::Vec<PairTag>;

HWY_INLINE ByteVector load_bytes(const std::uint8_t* bytes, std::size_t vector = 0) {
  return hn::LoadU(ByteTag(), bytes + vector * kVector);
}

HWY_INLINE Word upper_word(WordPair pair) { return hn::GetLane(hn::Shuffle01(pair)); }

/// Moves each word's eight codes together at its low end, joining neighbours three times.
HWY_INLINE WordPair squeeze_codes(ByteVector codes, int bits) {
  const auto join = [bits](WordPair words, int bytes, Word each) HWY_ATTR {
    const Word kept = ((Word{1} << (2 * bytes * bits)) - 1) * each;
    return hn::And(hn::Or(words, hn::ShiftRightSame(words, bytes * (8 - bits))),
                   hn::Set(PairTag(), kept));
  };
  const WordPair twos = join(hn::BitCast(PairTag(), codes), 1, 0x0001000100010001);
  return join(join(twos, 2, 0x0000000100000001), 4, 1);
}

/// A record is `kInputs` vectors of text, and its labels fill `kOutputs`.
template <std::size_t kInputs, std::size_t kOutputs>
std::size_t pack_records_of(const Layout& layout, const char* text, std::size_t count,
                            Word* HWY_RESTRICT keys) {
  const ByteTag d;
  const int bits = layout.bits_per_slot;
  const Word sums_wanted = layout.sums[0] | layout.sums[1] << 32;
  const auto look_up = [](const Layout::Table& table, ByteVector entries) HWY_ATTR {
    return hn::TableLookupBytesOr0(load_bytes(table.data()), entries);
  };
  const auto* record = reinterpret_cast<const std::uint8_t*>(text);
  for (std::size_t done = 0; done < count; ++done, record += layout.bytes) {
    ByteVector wrong = hn::Zero(d);
#pragma GCC unroll 4
    for (std::size_t in = 0; in < kInputs; ++in) {
      wrong = hn::OrAnd(wrong, hn::Xor(load_bytes(record, in), load_bytes(layout.text.data(), in)),
                        load_bytes(layout.is_fixed.data(), in));
    }
    Word key = 0;
    WordPair sums = hn::Zero(PairTag());
#pragma GCC unroll 2
    for (std::size_t out = 0; out < kOutputs; ++out) {
      ByteVector labels = load_bytes(layout.implied.data(), out);
#pragma GCC unroll 4
      for (std::size_t in = 0; in < kInputs; ++in) {
        labels =
            hn::Or(labels, hn::TableLookupBytesOr0(load_bytes(record, in),
                                                   load_bytes(layout.sources[in].data(), out)));
      }
      const ByteVector offsets = look_up(layout.offsets, hn::ShiftRight<4>(labels));
      ByteVector entries = hn::And(hn::Add(labels, offsets), hn::Set(d, kVector - 1));
      wrong = hn::Or(wrong, hn::Xor(labels, look_up(layout.characters, entries)));

      entries = hn::Or(entries, load_bytes(layout.unused.data(), out));
      sums = hn::Add(sums, hn::SumsOf8(look_up(layout.weights[0], entries)));
      sums = hn::Add(sums, hn::ShiftLeft<32>(hn::SumsOf8(look_up(layout.weights[1], entries))));
      const WordPair codes = squeeze_codes(look_up(layout.codes, entries), bits);
      key |= (hn::GetLane(codes) | upper_word(codes) << (8 * bits)) << (out * kVector * bits);
    }
    if (!hn::AllTrue(d, hn::Eq(wrong, hn::Zero(d))) ||
        hn::GetLane(sums) + upper_word(sums) != sums_wanted) {
      return done;
    }
    keys[done] = key;
  }
  return count;
}

std::size_t pack_records(const Layout& layout, const char* text, std::size_t count, Word* keys) {
  if (layout.slots <= kVector) {
    if (layout.bytes <= kVector) return pack_records_of<1, 1>(layout, text, count, keys);
    if (layout.bytes <= 2 * kVector) return pack_records_of<2, 1>(layout, text, count, keys);
    return pack_records_of<4, 1>(layout, text, count, keys);
  }
  if (layout.bytes <= 2 * kVector) return pack_records_of<2, 2>(layout, text, count, keys);
  return pack_records_of<4, 2>(layout, text, count, keys);
}

#endif

}  // namespace
}  // namespace strata::puzzles::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace strata::puzzles {

LayoutKernel layout_kernel() { return STRATA_DISPATCH(pack_records); }

}  // namespace strata::puzzles
#endif
