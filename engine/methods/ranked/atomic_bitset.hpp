#pragma once

#include <atomic>
#include <cstdint>

#include "engine/core/context.hpp"
#include "strata/detail/space.hpp"

namespace strata::detail {

/// A bitset that many threads may set at once.
class AtomicBitset {
 public:
  AtomicBitset(MemoryBudget& budget, std::uint64_t bits) : words_(budget, divide_up(bits, 64)) {}

  bool test(std::uint64_t bit) const {
    return (std::atomic_ref(words_[bit / 64]).load(std::memory_order_relaxed) & mask(bit)) != 0;
  }

  /// True for the one caller that sets the bit.
  bool set_atomic(std::uint64_t bit) {
    const Word own = mask(bit);
    return (std::atomic_ref(words_[bit / 64]).fetch_or(own, std::memory_order_relaxed) & own) == 0;
  }

  /// For a thread that has the word to itself.
  void set(std::uint64_t bit) { words_[bit / 64] |= mask(bit); }
  std::span<Word> words() const { return words_.span(); }

 private:
  static Word mask(std::uint64_t bit) { return Word{1} << (bit % 64); }

  Buffer<Word> words_;
};

}  // namespace strata::detail
