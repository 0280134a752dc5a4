// The body of a saved table, read a block at a time when it is first needed.
//
// Look-ups use our own checked copy of a block. A mapping of the file would change under them, or
// end the process, if another program rewrote it or cut it short.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>

#include "engine/tables/table_file.hpp"

namespace strata::detail {

/// Threads may share it. Once it is full, other blocks are read each time that they are needed.
class BlockCache {
 public:
  /// Takes room for the whole body, or else most of what the budget has left.
  BlockCache(TableFile file, MemoryBudget& memory);

  const TableHeader& header() const { return file_.header(); }

  /// As many words as `spare` has, from `first` on. They may be copied there. Throws DamagedTable.
  const Word* words(std::uint64_t first, std::span<Word> spare) const {
    const Word* block = cached(first / kWords);
    if (block != nullptr && first % kWords + spare.size() <= kWords) return block + first % kWords;
    copy(first, spare);
    return spare.data();
  }

 private:
  static constexpr std::size_t kWords = TableHeader::kBlockWords;

  const Word* cached(std::size_t block) const {
    return std::atomic_ref(places_[block]).load(std::memory_order_acquire);
  }
  void copy(std::uint64_t first, std::span<Word> out) const;
  /// Null if there is no room for it.
  const Word* load(std::size_t block) const;

  TableFile file_;
  /// Where each block is among the frames, or null.
  Buffer<const Word*> places_;
  Buffer<Word> frames_;
  mutable std::atomic<std::size_t> words_used_ = 0;
  mutable std::array<std::mutex, 64> loading_;
};

}  // namespace strata::detail
