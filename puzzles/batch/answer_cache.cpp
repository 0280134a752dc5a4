#include "puzzles/batch/answer_cache.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "engine/core/context.hpp"
#include "puzzles/text/text_buffer.hpp"

namespace strata::puzzles {
namespace {

constexpr std::size_t kMostProbes = 16;
constexpr std::size_t kUsualRecordBytes = 192;
constexpr int kTagBits = 8;
/// Places count in these, so that an entry can reach 64 MiB.
constexpr std::size_t kPlaceBytes = 4;
constexpr std::size_t kMostRecordBytes = kPlaceBytes << (32 - kTagBits);
constexpr std::size_t kHeadBytes = sizeof(detail::Word) + sizeof(std::uint32_t);

struct CacheHash {
  CacheHash(detail::Word key, int shift)
      : bits(((key ^ key >> 29) * 0x9E3779B97F4A7C15) >> (shift - kTagBits)) {}

  std::size_t home() const { return bits >> kTagBits; }
  std::uint8_t tag() const { return static_cast<std::uint8_t>(bits); }

  std::uint64_t bits;
};

std::size_t record_bytes(std::string_view text) {
  return detail::divide_up(kHeadBytes + text.size(), kPlaceBytes) * kPlaceBytes;
}

std::size_t record_offset(std::uint32_t entry) { return (entry >> kTagBits) * kPlaceBytes; }

std::uint32_t load_entry(std::uint32_t& entry) {
  return std::atomic_ref(entry).load(std::memory_order_acquire);
}

/// Empty if the entry is another key's.
std::string_view text_of_entry(const char* records, std::uint32_t entry, CacheHash hash,
                               detail::Word key) {
  const char* record = records + record_offset(entry);
  if (static_cast<std::uint8_t>(entry) != hash.tag() ||
      std::memcmp(record, &key, sizeof key) != 0) {
    return {};
  }
  std::uint32_t length = 0;
  std::memcpy(&length, record + sizeof key, sizeof length);
  return {record + kHeadBytes, length};
}

}  // namespace

AnswerCache::AnswerCache(detail::MemoryBudget& budget, std::size_t keys)
    : entries_(budget, std::bit_ceil(2 * keys) + kMostProbes),
      records_(budget, std::min((keys + 1024) * kUsualRecordBytes, kMostRecordBytes)),
      shift_(64 - std::countr_zero(std::bit_ceil(2 * keys))),
      used_(kPlaceBytes) {}  // no record is at 0, so that 0 is a free entry

std::size_t AnswerCache::find_all(std::span<const Word> keys, std::span<std::string_view> texts,
                                  std::vector<Word>& missed) const {
  constexpr std::size_t kAhead = 16;
  // Copied, because an acquiring load would have them read again for every key.
  std::uint32_t* const entries = entries_.data();
  const char* const records = records_.data();
  const int shift = shift_;

  const auto home_of = [&](std::size_t index) {
    return entries + CacheHash(keys[std::min(index, keys.size() - 1)], shift).home();
  };
  const auto find = [&](Word key) -> std::string_view {
    const CacheHash hash(key, shift);
    for (std::uint32_t& slot : std::span(entries + hash.home(), kMostProbes)) {
      const std::uint32_t entry = load_entry(slot);
      if (entry == 0) break;
      if (const auto text = text_of_entry(records, entry, hash, key); !text.empty()) return text;
    }
    missed.push_back(key);
    return {};
  };
  std::size_t longest = 0;
  for (std::size_t index = 0; index < keys.size(); ++index) {
    __builtin_prefetch(home_of(index + 2 * kAhead));
    __builtin_prefetch(records + record_offset(load_entry(*home_of(index + kAhead))));
    const std::string_view text = find(keys[index]);
    longest = std::max(longest, text.size());
    texts[index] = text;
  }
  return longest;
}

/// The records are all written, and padded as one, before any is shown to other threads.
void AnswerCache::add_all(std::span<const Word> keys, std::span<const std::string_view> texts) {
  std::size_t bytes = TextBuffer::kPadding;
  for (const std::string_view text : texts) bytes += record_bytes(text);
  const std::size_t begin = used_.fetch_add(bytes, std::memory_order_relaxed);
  if (begin + bytes > records_.size()) return;

  char* record = records_.data() + begin;
  for (std::size_t index = 0; index < keys.size(); record += record_bytes(texts[index++])) {
    const auto length = static_cast<std::uint32_t>(texts[index].size());
    std::memcpy(record, &keys[index], sizeof(Word));
    std::memcpy(record + sizeof(Word), &length, sizeof length);
    std::ranges::copy(texts[index], record + kHeadBytes);
  }
  std::size_t offset = begin;
  for (std::size_t index = 0; index < keys.size(); offset += record_bytes(texts[index++])) {
    const CacheHash hash(keys[index], shift_);
    const auto entry = static_cast<std::uint32_t>(offset / kPlaceBytes << kTagBits | hash.tag());
    for (std::uint32_t& slot : entries_.span().subspan(hash.home(), kMostProbes)) {
      std::uint32_t seen = 0;
      if (std::atomic_ref(slot).compare_exchange_strong(seen, entry)) break;
      if (!text_of_entry(records_.data(), seen, hash, keys[index]).empty()) break;
    }
  }
}

}  // namespace strata::puzzles
