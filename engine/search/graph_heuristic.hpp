// The heuristic that fits any puzzle: its nodes are whole states, and the graph makes their moves.
#pragma once

#include <cstdint>
#include <span>

#include "engine/search/heuristic.hpp"

namespace strata::detail {

/// Keeps a reference to the space.
class GraphHeuristic : public Heuristic {
 public:
  GraphHeuristic(const Space& space, Direction inward)
      : space_(space), width_(space.graph().width()), inward_(inward) {}

  std::size_t node_bytes() const final { return (2 * width_ + 1) * sizeof(Word); }
  std::uint32_t start(const Word* state, std::byte* node) const final;
  void expand(const std::byte* parents, std::size_t count, std::uint32_t left,
              NodeList& children) const final;

 protected:
  static constexpr std::uint32_t kPruned = ~std::uint32_t{0};

  /// Each state's lower bound, or `kOutside`.
  virtual void bounds_of(std::span<const Word> states, std::span<std::uint32_t> bounds) const = 0;
  /// What is remembered of a path, 0 at its start, after one more move. `kPruned` if that move
  /// need not be tried.
  virtual std::uint32_t after(std::uint32_t history, MoveId /*move*/) const { return history; }

 private:
  const Space& space_;
  std::size_t width_;
  Direction inward_;
};

}  // namespace strata::detail
