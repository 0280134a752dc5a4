#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/methods/hashed/state_map.hpp"
#include "engine/tables/depth_map.hpp"
#include "strata/options.hpp"

namespace strata::detail {

/// Distinct states, numbered in the order in which one thread adds them.
class StateList {
 public:
  static constexpr std::uint32_t kAbsent = StateMap::kAbsent;

  /// Like `add`, it throws OutOfMemory.
  StateList(std::size_t width, MemoryBudget& memory, std::size_t capacity = 64)
      : width_(width), lease_(memory, 0) {
    reserve(capacity);
  }

  /// False if the state was there.
  bool add(const Word* state) {
    if (size_ == capacity_) reserve(2 * capacity_);
    if (!numbers_.insert(state, size_)) return false;
    states_.insert(states_.end(), state, state + width_);
    ++size_;
    return true;
  }

  std::uint32_t size() const { return size_; }
  const Word* operator[](std::uint32_t number) const { return &states_[number * width_]; }
  std::span<const Word> all() const { return states_; }
  std::uint32_t number_of(const Word* state) const { return numbers_.find(state); }

 private:
  void reserve(std::size_t capacity) {
    if (capacity >= kAbsent / 2) throw OutOfMemory("out of memory: too many states to number");
    lease_.resize(StateMap::bytes_for(width_, capacity) + capacity * width_ * sizeof(Word));
    capacity_ = capacity;
    numbers_ = StateMap(width_, capacity);
    states_.reserve(capacity * width_);
    for (std::uint32_t number = 0; number < size_; ++number) {
      numbers_.insert((*this)[number], number);
    }
  }

  std::size_t width_;
  Lease lease_;
  std::size_t capacity_ = 0;
  std::uint32_t size_ = 0;
  StateMap numbers_;
  std::vector<Word> states_;
};

/// A map of only the states that one thread has given it, such as those on a case's shortest paths.
class DepthList : public DepthMap {
 public:
  /// Like `add`, it throws OutOfMemory.
  DepthList(std::size_t width, MemoryBudget& memory) : width_(width), states_(width, memory) {}

  /// False if the state was there.
  bool add(const Word* state, std::uint32_t depth) {
    if (!states_.add(state)) return false;
    depths_.push_back(depth);
    radius_ = std::max(radius_, depth);
    return true;
  }
  bool contains(const Word* state) const { return states_.number_of(state) != StateList::kAbsent; }
  const StateList& states() const { return states_; }

  Extent extent() const override { return {.radius = radius_, .states = states_.size()}; }
  void depths_of(std::span<const Word> states, std::span<std::uint32_t> depths) const override {
    for (std::size_t i = 0; i < depths.size(); ++i) {
      const std::uint32_t number = states_.number_of(&states[i * width_]);
      depths[i] = number == StateList::kAbsent ? kOutside : depths_[number];
    }
  }

 private:
  std::size_t width_;
  StateList states_;
  /// By the number of a state.
  std::vector<std::uint32_t> depths_;
  std::uint32_t radius_ = 0;
};

}  // namespace strata::detail
