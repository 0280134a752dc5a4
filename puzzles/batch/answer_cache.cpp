#include "puzzles/batch/answer_cache.hpp"

#include <algorithm>
#include <bit>

#include "engine/core/context.hpp"
#include "puzzles/text/text_buffer.hpp"

namespace strata::puzzles {
namespace {

/// A text has whole cache lines to itself, so a padded copy of it takes one miss and reads nothing
/// that another thread writes.
constexpr std::size_t kTextAlignment = 64;
static_assert(kTextAlignment >= TextBuffer::kPadding);
constexpr std::size_t kUsualTextBytes = 3 * kTextAlignment;

constexpr std::size_t kMostProbes = 16;
constexpr detail::Word kFreePlace = 0;
constexpr detail::Word kClaimedPlace = ~detail::Word{0};

std::size_t home_entry(detail::Word key, int shift) {
  return ((key ^ key >> 29) * 0x9E3779B97F4A7C15) >> shift;
}

}  // namespace

AnswerCache::AnswerCache(detail::MemoryBudget& budget, std::size_t keys)
    : entries_(budget, std::bit_ceil(2 * keys) + kMostProbes),
      texts_(budget, keys * kUsualTextBytes),
      shift_(64 - std::countr_zero(std::bit_ceil(2 * keys))) {}

std::size_t AnswerCache::find_all(std::span<const Word> keys, std::span<std::string_view> texts,
                                  std::vector<Word>& missed) const {
  constexpr std::size_t kAhead = 24;
  // Copied, because an acquiring load would have them read again for every key.
  Entry* const entries = entries_.data();
  const char* const stored = texts_.data();
  const int shift = shift_;

  const auto find = [&](Word key) -> std::string_view {
    for (Entry& entry : std::span(entries + home_entry(key, shift), kMostProbes)) {
      const Word place = std::atomic_ref(entry.place).load(std::memory_order_acquire);
      if (place == kFreePlace) break;
      if (place == kClaimedPlace || entry.key != key) continue;
      return {stored + (place >> 32), static_cast<std::uint32_t>(place)};
    }
    missed.push_back(key);
    return {};
  };
  std::size_t longest = 0;
  for (std::size_t index = 0; index < keys.size(); ++index) {
    __builtin_prefetch(entries +
                       home_entry(keys[std::min(index + kAhead, keys.size() - 1)], shift));
    const std::string_view text = find(keys[index]);
    longest = std::max(longest, text.size());
    texts[index] = text;
  }
  return longest;
}

void AnswerCache::add(Word key, std::string_view text) {
  for (Entry& entry : entries_.span().subspan(home_entry(key, shift_), kMostProbes)) {
    const std::atomic_ref place(entry.place);
    Word seen = kFreePlace;
    if (!place.compare_exchange_strong(seen, kClaimedPlace)) {
      if (seen != kClaimedPlace && entry.key == key) return;
      continue;
    }
    const std::size_t bytes = detail::divide_up(text.size(), kTextAlignment) * kTextAlignment;
    const std::size_t offset = used_.fetch_add(bytes, std::memory_order_relaxed);
    if (offset + bytes > texts_.size()) return place.store(kFreePlace);
    std::ranges::copy(text, texts_.data() + offset);
    entry.key = key;
    return place.store(offset << 32 | text.size(), std::memory_order_release);
  }
}

}  // namespace strata::puzzles
