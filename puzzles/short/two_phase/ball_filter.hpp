// A Bloom filter of the states near the goal, which ends most attempts at the second phase.
//
// Tables of parts of a state leave a large tree to search. But if a state is only a few moves
// beyond the ball's radius, then those few moves take it into the ball.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "engine/core/bloom_filter.hpp"
#include "engine/search/answers.hpp"
#include "puzzles/short/two_phase/split.hpp"

namespace strata::puzzles {

/// A hash that is the same for a state and its images under the second phase's symmetries, so that
/// the ball need hold only one of them. It adds up the squares of their Zobrist hashes.
class SymmetricHash {
 public:
  explicit SymmetricHash(const Split& split);

  std::uint64_t operator()(const Place* places) const;
  std::size_t symmetries() const { return symmetries_; }

 private:
  /// The images are hashed at once, in the lanes of vectors.
  static constexpr std::size_t kLanes = 16;
  static constexpr std::size_t kLanesPerVector = 4;
  using Vector [[gnu::vector_size(kLanesPerVector * sizeof(std::uint32_t))]] = std::uint32_t;
  struct alignas(64) Lanes {
    std::array<Vector, kLanes / kLanesPerVector> vectors;
  };

  std::size_t pieces_;
  std::size_t stickers_;
  std::size_t symmetries_;
  /// By piece and then by place.
  std::vector<Lanes> terms_;
};

/// Threads may share one.
class BallFilter {
 public:
  /// A state that some moves lead to.
  struct Step {
    std::uint64_t hash;
    /// The moves, each plus one, as bytes. The last is the lowest.
    std::uint64_t moves;
  };
  /// Is given a state that may be in the ball, and the moves to it. True ends the walk.
  using Confirm = std::function<bool(const Place* places, const detail::Path& moves)>;

  /// Keeps a reference to the split. Throws OutOfMemory.
  BallFilter(const Split& split, const detail::Context& context);

  std::uint32_t radius() const { return radius_; }
  /// The longest path that a walk into the ball is quick to find.
  std::uint32_t reach() const { return reach_; }

  /// Offers `confirm` each state in the ball that is at most `most - radius()` moves away, and a
  /// few others. `steps` is left with all that were looked up.
  void walk_into(const Place* places, std::uint32_t most, std::vector<Step>& steps,
                 const Confirm& confirm) const;

 private:
  void fill(const detail::Context& context);
  void list_steps(const Place* places, std::uint64_t moves, MovePruning::History history,
                  std::uint32_t left, std::vector<Step>& steps) const;

  const PhasePlan& plan_;
  SymmetricHash hash_;
  std::uint32_t radius_ = 0;
  std::uint32_t reach_ = 0;
  detail::BloomFilter filter_;
};

}  // namespace strata::puzzles
