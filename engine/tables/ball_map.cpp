#include "engine/tables/ball_map.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>

#include "engine/core/shared_buffer.hpp"

namespace strata::detail {
namespace {

static_assert(Ball::kOutside == kOutside);

constexpr std::size_t kStatesPerFilterWord = 4;
/// In words. A larger filter misses the cache as often as the ball itself.
constexpr std::size_t kLargestFilter = std::size_t{1} << 20;
/// A filter only saves time, so it takes at most one byte in so many of those that are left.
constexpr std::uint64_t kBytesLeftPerFilterByte = 8;

struct FilterBits {
  FilterBits(Word state, std::size_t words) {
    constexpr Word kGoldenRatio = 0x9e3779b97f4a7c15;
    const Word hash = (state ^ state >> 29) * kGoldenRatio;
    word = hash >> 44 & (words - 1);
    mask = Word{1} << (hash >> 38 & 63) | Word{1} << (hash >> 32 & 63);
  }

  std::size_t word;
  Word mask;
};

}  // namespace

void BallMap::build_filter(MemoryBudget& memory) {
  if (filter_radius_ == ball_.radius()) return;
  filter_ = {};
  const bool one_word = ball_.layer(0).size() == ball_.seed_count();
  const std::size_t words = std::bit_ceil(ball_.size() / kStatesPerFilterWord);
  if (!one_word || ball_.complete() || words > kLargestFilter) return;
  if (words * sizeof(Word) > memory.left() / kBytesLeftPerFilterByte) return;
  try {
    filter_ = Buffer<Word>(memory, words);
  } catch (const OutOfMemory&) {
    return;  // another search has just taken the room
  }
  constexpr std::size_t kStatesPerFilterTask = 16384;
  const Context context{memory};
  place_pages(context, filter_);
  const std::span<const Word> states = ball_.states();
  for_each_index(context, {"meet", states.size(), kStatesPerFilterTask}, [&](std::size_t i) {
    const FilterBits bits(states[i], words);
    std::atomic_ref(filter_[bits.word]).fetch_or(bits.mask, std::memory_order_relaxed);
  });
  filter_radius_ = ball_.radius();
}

Extent BallMap::extent() const {
  return {.radius = ball_.radius(),
          .complete = ball_.complete(),
          .states = tested_ != nullptr ? UINT64_MAX : ball_.size()};
}

void BallMap::depths_of(std::span<const Word> states, std::span<std::uint32_t> depths) const {
  if (tested_ != nullptr) {
    const std::size_t width = tested_->graph().width();
    for (std::size_t i = 0; i < depths.size(); ++i) {
      depths[i] = tested_->is_seed(&states[i * width]) ? 0 : kOutside;
    }
    return;
  }
  const std::span<const Word> filter = filter_.span();
  if (filter_radius_ != ball_.radius()) {
    ball_.depths_of(states, depths);
    return;
  }
  constexpr std::size_t kBatch = 512;
  std::array<std::uint32_t, kBatch> passes;
  std::array<Word, kBatch> candidates;
  std::array<std::uint32_t, kBatch> places;
  std::array<std::uint32_t, kBatch> found;
  std::ranges::fill(depths, kOutside);
  for (std::size_t first = 0; first < states.size(); first += kBatch) {
    const std::span<const Word> batch =
        states.subspan(first, std::min(kBatch, states.size() - first));
    // In a loop of their own, the filter's cache misses do not wait for each other.
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const FilterBits bits(batch[i], filter.size());
      passes[i] = (filter[bits.word] & bits.mask) == bits.mask ? 1 : 0;
    }
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < batch.size(); ++i) {
      places[count] = i;
      count += passes[i];
    }
    for (std::size_t i = 0; i < count; ++i) candidates[i] = batch[places[i]];
    ball_.depths_of(std::span(candidates).first(count), std::span(found).first(count));
    for (std::size_t i = 0; i < count; ++i) depths[first + places[i]] = found[i];
  }
}

}  // namespace strata::detail
