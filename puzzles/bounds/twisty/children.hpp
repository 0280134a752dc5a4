// The children of a batch of nodes, as one view after another thins them out.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "puzzles/bounds/move_pruning.hpp"
#include "puzzles/bounds/twisty/ball/ball_view.hpp"
#include "puzzles/bounds/twisty/table_view.hpp"

namespace strata::puzzles {

struct Child {
  std::uint32_t parent;
  std::uint32_t move;
  MovePruning::History history;
  /// Its number among those whose pieces have been moved.
  std::uint32_t state;
  /// The moves that may end the child's solution, and those that may begin it.
  std::array<MoveMask, 2> end_moves;
};

/// Each step is a short loop of its own, so that the processor overlaps its cache misses.
class Children {
 public:
  /// Makes room for so many children, each `left` moves from the limit. Call `keep_to` once they
  /// are written.
  Child* begin(std::size_t most, std::uint32_t left) {
    if (most > children_.size()) {
      children_.resize(most);
      values_.resize(most);
      indices_.resize(most);
      chosen_.resize(most);
      outside_.resize(most);
    }
    left_ = left;
    return children_.data();
  }
  void keep_to(Child* end) { alive_ = {children_.data(), end}; }
  std::span<Child> alive() const { return alive_; }

  /// Asks `prefetch(key)` and then `may_stay(key)` of the key of each child.
  template <class KeyOf, class Prefetch, class MayStay>
  void keep_if(KeyOf key_of, Prefetch prefetch, MayStay may_stay) {
    for (std::size_t i = 0; i < alive_.size(); ++i) prefetch(indices_[i] = key_of(alive_[i]));
    std::size_t kept = 0;
    for (std::size_t i = 0; i < alive_.size(); ++i) {
      alive_[kept] = alive_[i];
      kept += may_stay(indices_[i]) ? 1 : 0;
    }
    alive_ = alive_.first(kept);
  }

  /// `value_of(axis, child)` gives a child's coordinates in the view.
  template <class ValueOf>
  void keep_within(const TableView& view, ValueOf value_of) {
    const PatternTable& table = *view.table;
    if (left_ > view.reach) return;
    const std::span<Child> children = alive_;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      for (std::size_t i = 0; i < children.size(); ++i) {
        values_[i][axis] = value_of(axis, children[i]);
      }
    }
    std::uint64_t* __restrict indices = indices_.data();
    for (std::size_t i = 0; i < children.size(); ++i) {
      indices[i] = table.index_of(values_[i][0], values_[i][1], values_[i][2]);
    }
    for (std::size_t i = 0; i < children.size(); ++i) table.prefetch(indices[i]);
    drop_beyond(view, [&](const Child&) { return table.distance(*indices++); });
  }

  /// Looks up only the children for which `is_asked(child)`.
  template <class IsAsked>
  void keep_within(const BallView& view, const BallLayout& layout, BallKernel kernel,
                   const Place* places, std::size_t slots, IsAsked is_asked) {
    std::uint32_t* chosen = chosen_.data();
    std::uint8_t* outside = outside_.data();
    std::size_t count = 0;
    for (const Child& child : alive_) {
      outside[chosen[count] = child.state] = 0;
      count += is_asked(child) ? 1 : 0;
    }
    if (count == 0) return;
    kernel(view, layout, {places, slots, {chosen, count}}, outside);
    const std::uint32_t beyond = layout.radius + 1;
    drop_beyond(view, [&](const Child& child) { return outside[child.state] * beyond; });
  }

 private:
  template <class DistanceOf>
  void drop_beyond(const View& view, DistanceOf distance_of) {
    const std::size_t end = view.of_inverse ? 1 : 0;
    const std::uint32_t left = left_;
    const MoveMask if_tight = left == 0 ? kEveryMove : view.changing;
    Child* kept = alive_.data();
    for (const Child& child : alive_) {
      const std::uint32_t distance = distance_of(child);
      const MoveMask moves = child.end_moves[end] & (distance == left ? if_tight : kEveryMove);
      *kept = child;
      kept->end_moves[end] = moves;
      kept += static_cast<std::size_t>(distance <= left) & static_cast<std::size_t>(moves != 0);
    }
    keep_to(kept);
  }

  std::uint32_t left_ = 0;
  std::vector<Child> children_;
  std::span<Child> alive_;
  // What the steps pass on to each other.
  std::vector<std::array<Coordinate::Value, 3>> values_;
  std::vector<std::uint64_t> indices_;
  std::vector<std::uint32_t> chosen_;
  std::vector<std::uint8_t> outside_;
};

}  // namespace strata::puzzles
