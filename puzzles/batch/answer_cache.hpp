// A long batch in a small space repeats its cases, so each one's finished text is worth keeping.
#pragma once

#include <atomic>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "engine/core/memory.hpp"
#include "strata/detail/space.hpp"

namespace strata::puzzles {

/// From one-word keys to padded texts. Any thread may call anything. When it is full it forgets
/// nothing and learns nothing more.
class AnswerCache {
 public:
  using Word = detail::Word;

  /// Throws OutOfMemory.
  AnswerCache(detail::MemoryBudget& budget, std::size_t keys);

  /// Finds each key's text, or leaves that empty and appends the key to `missed`.
  /// Returns the length of the longest.
  std::size_t find_all(std::span<const Word> keys, std::span<std::string_view> texts,
                       std::vector<Word>& missed) const;

  void add(Word key, std::string_view text);

 private:
  struct Entry {
    Word key;
    /// The text's offset above its length.
    Word place;
  };

  detail::Buffer<Entry> entries_;
  detail::Buffer<char> texts_;
  int shift_;
  alignas(64) std::atomic<std::size_t> used_ = 0;
};

}  // namespace strata::puzzles
