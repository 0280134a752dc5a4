#include "tools/batch/answer_cache.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "engine/core/context.hpp"
#include "puzzles/text/text_buffer.hpp"

namespace strata::batch {
namespace {

using Word = AnswerCache::Word;

constexpr std::size_t kMostProbes = 16;
constexpr std::size_t kUsualRecordBytes = 192;
constexpr int kTagBits = 8;
/// Places count in these, so that an entry can reach 64 MiB.
constexpr std::size_t kPlaceBytes = 4;
constexpr std::size_t kMostRecordBytes = kPlaceBytes << (32 - kTagBits);
constexpr std::size_t kHeadBytes = sizeof(Word) + sizeof(std::uint32_t);

struct CacheHash {
  CacheHash(Word key, int shift)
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

/// Empty if the entry is free, or another key's.
std::string_view text_of_entry(const char* records, std::uint32_t entry, Word key) {
  const char* record = records + record_offset(entry);
  if (std::memcmp(record, &key, sizeof key) != 0) return {};
  std::uint32_t length = 0;
  std::memcpy(&length, record + sizeof key, sizeof length);
  return {record + kHeadBytes, length};
}

}  // namespace

AnswerCache::AnswerCache(detail::MemoryBudget& budget, std::size_t keys)
    : entries_(budget, std::bit_ceil(2 * keys) + kMostProbes),
      records_(budget, std::min((keys + 1024) * kUsualRecordBytes, kMostRecordBytes)),
      shift_(64 - std::countr_zero(std::bit_ceil(2 * keys))),
      used_(kHeadBytes) {}  // a free entry is 0, and leads to a record with no text

std::size_t AnswerCache::find_all(std::span<const Word> keys, std::span<std::string_view> texts,
                                  std::vector<Word>& missed) const {
  constexpr std::size_t kBatch = 256;
  // Copied, because an acquiring load would have them read again for every key.
  std::uint32_t* const entries = entries_.data();
  const char* const records = records_.data();
  const int shift = shift_;

  std::size_t longest = 0;
  std::array<std::uint32_t, kBatch> likely;
  for (std::size_t first = 0; first < keys.size(); first += kBatch) {
    const std::size_t count = std::min(kBatch, keys.size() - first);
    // Nearly every key is in the first or second slot. Choosing between those takes no branch.
    for (std::size_t i = 0; i < count; ++i) {
      const CacheHash hash(keys[first + i], shift);
      std::uint32_t* home = entries + hash.home();
      likely[i] = load_entry(home[static_cast<std::uint8_t>(load_entry(*home)) != hash.tag()]);
      __builtin_prefetch(records + record_offset(likely[i]));
    }
    for (std::size_t i = 0; i < count; ++i) {
      const Word key = keys[first + i];
      std::string_view text = text_of_entry(records, likely[i], key);
      if (text.empty()) [[unlikely]] {
        text = find(key);
        if (text.empty()) missed.push_back(key);
      }
      longest = std::max(longest, text.size());
      texts[first + i] = text;
    }
  }
  return longest;
}

std::string_view AnswerCache::find(Word key) const {
  for (std::uint32_t& slot : entries_.span().subspan(CacheHash(key, shift_).home(), kMostProbes)) {
    const std::uint32_t entry = load_entry(slot);
    if (entry == 0) break;
    if (const auto text = text_of_entry(records_.data(), entry, key); !text.empty()) return text;
  }
  return {};
}

/// The records are all written, and padded as one, before any is shown to other threads.
void AnswerCache::add_all(std::span<const Word> keys, std::span<const std::string_view> texts) {
  std::size_t bytes = puzzles::TextBuffer::kPadding;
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
      if (!text_of_entry(records_.data(), seen, keys[index]).empty()) break;
    }
  }
}

}  // namespace strata::batch
