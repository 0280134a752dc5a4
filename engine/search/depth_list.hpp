#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/search/state_list.hpp"
#include "engine/tables/depth_map.hpp"

namespace strata::detail {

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
