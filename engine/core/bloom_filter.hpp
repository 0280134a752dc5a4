// A set of well-mixed hashes that may let in a few others. All the bits of a hash lie in one word,
// so a look-up is one cache miss.
#pragma once

#include <atomic>
#include <cstdint>
#include <utility>

#include "engine/core/memory.hpp"

namespace strata::detail {

class BloomFilter {
 public:
  /// So many hashes to a word let in about one other in 200.
  static constexpr std::size_t kHashesPerWord = 4;
  /// A word is picked by 32 bits of a hash.
  static constexpr std::size_t kMostWords = std::size_t{1} << 30;

  BloomFilter() = default;
  /// The words are zero.
  explicit BloomFilter(Buffer<std::uint64_t> words) : words_(std::move(words)) {}

  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&word_of(hash)); }
  bool may_contain(std::uint64_t hash) const { return (bits_of(hash) & ~word_of(hash)) == 0; }
  void add_atomically(std::uint64_t hash) const {
    std::atomic_ref(word_of(hash)).fetch_or(bits_of(hash), std::memory_order_relaxed);
  }

  /// The pattern cache stores these, so which bits a hash sets must never change.
  Buffer<std::uint64_t>& words() { return words_; }

 private:
  static std::uint64_t bits_of(std::uint64_t hash) {
    const auto bit = [&](int shift) { return std::uint64_t{1} << (hash >> shift) % 64; };
    return bit(8) | bit(14) | bit(20) | bit(26);
  }
  std::uint64_t& word_of(std::uint64_t hash) const {
    return words_[(hash >> 32) * words_.size() >> 32];
  }

  Buffer<std::uint64_t> words_;
};

}  // namespace strata::detail
