// A long batch in a small space repeats its cases, so each one's finished text is worth keeping.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "engine/core/memory.hpp"
#include "puzzles/text/text_buffer.hpp"
#include "strata/detail/space.hpp"

namespace strata::puzzles {

/// From one-word keys to padded texts. Any thread may call anything. When it is full it forgets
/// nothing and learns nothing more.
class AnswerCache {
 public:
  using Word = detail::Word;

  /// Throws OutOfMemory.
  AnswerCache(detail::MemoryBudget& budget, std::size_t keys)
      : entries_(budget, std::bit_ceil(2 * keys + 2)),
        texts_(budget, keys * kUsualBytes + TextBuffer::kPadding),
        shift_(64 - std::countr_zero(entries_.size())) {}

  void prefetch(Word key) const { __builtin_prefetch(&entries_[home_of(key)]); }

  /// Empty if the key has no text.
  std::string_view find(Word key) const {
    for (std::size_t probe = 0; probe < kMostProbes; ++probe) {
      Entry& entry = entry_at(key, probe);
      const Word place = std::atomic_ref(entry.place).load(std::memory_order_acquire);
      if (place == kFree) break;
      if (place != kClaimed && entry.key == key) {
        return {texts_.data() + (place >> 32), static_cast<std::uint32_t>(place)};
      }
    }
    return {};
  }

  void add(Word key, std::string_view text) {
    if (!find(key).empty()) return;
    const std::size_t offset = used_.fetch_add(stored_size(text), std::memory_order_relaxed);
    if (offset + stored_size(text) > texts_.size()) return;
    std::ranges::copy(text, texts_.data() + offset);
    for (std::size_t probe = 0; probe < kMostProbes; ++probe) {
      Entry& entry = entry_at(key, probe);
      Word expected = kFree;
      if (!std::atomic_ref(entry.place).compare_exchange_strong(expected, kClaimed)) continue;
      entry.key = key;
      std::atomic_ref(entry.place).store(offset << 32 | text.size(), std::memory_order_release);
      return;
    }
  }

 private:
  static constexpr std::size_t kUsualBytes = 160;
  static constexpr std::size_t kMostProbes = 16;
  static constexpr Word kFree = 0;
  static constexpr Word kClaimed = ~Word{0};

  struct Entry {
    Word key;
    /// The text's offset above its length.
    Word place;
  };

  /// A text has its padding to itself, so copying it reads nothing that another thread writes.
  static std::size_t stored_size(std::string_view text) {
    return std::max(text.size(), TextBuffer::kPadding);
  }
  std::size_t home_of(Word key) const { return (key * 0x9E3779B97F4A7C15) >> shift_; }
  Entry& entry_at(Word key, std::size_t probe) const {
    return entries_[(home_of(key) + probe) & (entries_.size() - 1)];
  }

  detail::Buffer<Entry> entries_;
  detail::Buffer<char> texts_;
  int shift_;
  alignas(64) std::atomic<std::size_t> used_ = 0;
};

}  // namespace strata::puzzles
