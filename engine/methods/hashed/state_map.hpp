// A concurrent map from states to numbers: open addressing, linear probing, fixed capacity.
//
// A slot is a control word and then the whole state, so no two states are ever confused.
//   control: 0 if empty, else 32 bits of the hash above (value + 2), or above 1 while the
//   state is being written.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <span>
#include <thread>

#include "engine/core/hash.hpp"
#include "engine/core/memory.hpp"

namespace strata::detail {

class StateMap {
 public:
  static constexpr std::uint32_t kAbsent = ~std::uint32_t{0};
  /// A fuller table has long probes.
  static constexpr double kSlotsPerState = 1.5;

  StateMap() = default;
  /// The owner charges `bytes_for` to its budget, and never inserts more than `capacity` states.
  StateMap(std::size_t width, std::size_t capacity, Paging paging = Paging::at_once)
      : width_(width), slots_(slots_for(capacity)), words_(slots_ * (width + 1), paging) {}

  static std::uint64_t bytes_for(std::size_t width, std::uint64_t capacity) {
    return slots_for(capacity) * (width + 1) * sizeof(Word);
  }

  /// For `place_pages`.
  const Buffer<Word>& memory() const { return words_; }

  /// True for the one caller that adds the state.
  bool insert(const Word* state, std::uint32_t value) {
    return insert(state, hash_state(state, width_), value);
  }

  std::uint32_t find(const Word* state) const { return find(state, hash_state(state, width_)); }

  /// Inserts the states, and calls `on_new(state)` for those that this call added.
  template <class OnNew>
  void insert_all(std::span<const Word> states, std::uint32_t value, OnNew on_new) {
    prefetching(states, [&](std::size_t, const Word* state, std::uint64_t hash) {
      if (insert(state, hash, value)) on_new(state);
    });
  }

  void find_all(std::span<const Word> states, std::uint32_t* values) const {
    prefetching(states, [&](std::size_t i, const Word* state, std::uint64_t hash) {
      values[i] = find(state, hash);
    });
  }

 private:
  static constexpr Word kBeingWritten = 1;
  static constexpr Word kValueBias = 2;

  static std::size_t slots_for(std::size_t capacity) {
    return static_cast<std::size_t>(static_cast<double>(capacity) * kSlotsPerState) + 1;
  }
  static Word tag_of(std::uint64_t hash) { return hash << 32; }

  Word* home(std::uint64_t hash) const {
    return &words_[static_cast<std::size_t>(__uint128_t{hash} * slots_ >> 64) * (width_ + 1)];
  }

  Word* after(Word* slot) const {
    slot += width_ + 1;
    return slot == words_.data() + words_.size() ? words_.data() : slot;
  }

  /// The value of the slot if it holds the state. `control` was read from it, and is not 0.
  std::uint32_t value_in(Word* slot, Word control, const Word* state, Word tag) const {
    if ((control ^ tag) >> 32 != 0) return kAbsent;
    while (control == (tag | kBeingWritten)) {
      std::this_thread::yield();
      control = std::atomic_ref(*slot).load(std::memory_order_acquire);
    }
    return same_state(slot + 1, state, width_) ? static_cast<std::uint32_t>(control - kValueBias)
                                               : kAbsent;
  }

  bool insert(const Word* state, std::uint64_t hash, std::uint32_t value) {
    const Word tag = tag_of(hash);
    for (Word* slot = home(hash);; slot = after(slot)) {
      const std::atomic_ref control(*slot);
      Word seen = control.load(std::memory_order_acquire);
      if (seen == 0 &&
          control.compare_exchange_strong(seen, tag | kBeingWritten, std::memory_order_acquire)) {
        copy_state(state, slot + 1, width_);
        control.store(tag | (value + kValueBias), std::memory_order_release);
        return true;
      }
      if (value_in(slot, seen, state, tag) != kAbsent) return false;
    }
  }

  std::uint32_t find(const Word* state, std::uint64_t hash) const {
    for (Word* slot = home(hash);; slot = after(slot)) {
      const Word control = std::atomic_ref(*slot).load(std::memory_order_acquire);
      if (control == 0) return kAbsent;
      const std::uint32_t value = value_in(slot, control, state, tag_of(hash));
      if (value != kAbsent) return value;
    }
  }

  /// Hashes a batch ahead, so that its cache misses overlap.
  template <class Visit>
  void prefetching(std::span<const Word> states, Visit visit) const {
    constexpr std::size_t kHashesAhead = 64;
    std::array<std::uint64_t, kHashesAhead> hashes;
    const std::size_t count = states.size() / width_;
    for (std::size_t first = 0; first < count; first += hashes.size()) {
      const std::size_t batch = std::min(hashes.size(), count - first);
      const Word* state = &states[first * width_];
      for (std::size_t i = 0; i < batch; ++i) {
        hashes[i] = hash_state(state + i * width_, width_);
        __builtin_prefetch(home(hashes[i]));
      }
      for (std::size_t i = 0; i < batch; ++i) visit(first + i, state + i * width_, hashes[i]);
    }
  }

  std::size_t width_ = 1;
  std::size_t slots_ = 0;
  Buffer<Word> words_;
};

}  // namespace strata::detail
