#include "engine/tables/block_cache.hpp"

#include <algorithm>
#include <utility>

namespace strata::detail {

BlockCache::BlockCache(TableFile file, MemoryBudget& memory)
    : file_(std::move(file)),
      places_(memory, header().blocks()),
      frames_(memory,
              kWords * std::min(header().blocks(), memory.left() / 4 * 3 / sizeof(Word) / kWords)) {
}

void BlockCache::copy(std::uint64_t first, std::span<Word> out) const {
  std::array<Word, kWords> uncached;
  while (!out.empty()) {
    const Word* block = load(first / kWords);
    if (block == nullptr) block = file_.read_block(first / kWords, uncached.data());
    const std::size_t count = std::min(out.size(), kWords - first % kWords);
    std::copy_n(block + first % kWords, count, out.begin());
    first += count;
    out = out.subspan(count);
  }
}

const Word* BlockCache::load(std::size_t block) const {
  const std::lock_guard lock(loading_[block % loading_.size()]);
  if (const Word* words = cached(block)) return words;
  const std::size_t frame = words_used_.fetch_add(kWords);
  if (frame >= frames_.size()) return nullptr;
  const Word* words = file_.read_block(block, &frames_[frame]);
  std::atomic_ref(places_[block]).store(words, std::memory_order_release);
  return words;
}

}  // namespace strata::detail
