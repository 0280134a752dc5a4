// A long batch in a small space repeats its cases, so each one's finished text is worth keeping.
// A miss goes to the solver, whose PathTable serves what this cannot: pairs, and first sightings.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/core/memory.hpp"
#include "strata/detail/space.hpp"

namespace strata::batch {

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

  void add_all(std::span<const Word> keys, std::span<const std::string_view> texts);

 private:
  std::string_view find(Word key) const;

  /// Each entry is a record's place above a few bits of its key's hash. Entries are this small,
  /// and records lie back to back, so that much of both stays in a core's own cache.
  detail::Buffer<std::uint32_t> entries_;
  /// A key, a length, and that much text.
  detail::Buffer<char> records_;
  int shift_;
  alignas(64) std::atomic<std::size_t> used_;
};

}  // namespace strata::batch
