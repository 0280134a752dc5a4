// Draws uniformly from states that can be visited but not stored, nor visited in any fixed order.
//
// A hash sorts the states into buckets, and one visit counts them. A case picks a bucket in
// proportion to its count, and on a second visit takes that bucket's state with the least hash
// under the case's own key. So its state depends only on the set, the seed and the case's index.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/core/levels.hpp"

namespace strata::puzzles {

/// Shows every state exactly once, in any order and on any threads.
using StateSet = std::function<void(const detail::StatesVisitor& visit)>;

class StateSampler {
 public:
  static constexpr int kMostBucketBits = 20;
  using Word = detail::Word;
  /// Takes the cases' states in order, some at a time.
  using Taker = std::function<void(std::span<const Word> states)>;

  /// Takes all the memory that it will need, and throws OutOfMemory if there is too little.
  /// Fewer buckets are quicker for a few cases, but draw other states from the same seed.
  StateSampler(std::size_t width, std::uint64_t cases, std::uint64_t seed,
               const detail::Context& context, int bucket_bits = kMostBucketBits);

  /// Visits the set once, and once more for as many cases as memory holds.
  void draw(const StateSet& set, const Taker& take);

 private:
  struct Pick {
    std::uint64_t key;
    std::uint64_t least_hash;
    /// The next pick in the same bucket, counted from 1.
    std::uint32_t next;
  };

  std::size_t bucket_of(const Word* state) const;
  void count(const StateSet& set);
  void pick_buckets(std::uint64_t first_case, std::size_t cases);
  void pick_states(const StateSet& set);
  void offer(const Word* state, std::size_t pick);

  std::size_t width_;
  std::uint64_t cases_;
  std::uint64_t seed_;
  int bucket_bits_;
  detail::Context context_;
  /// How many states each bucket and those before it hold.
  detail::Buffer<std::uint64_t> totals_;
  /// The bucket of every `stride_`th state, which leaves a search only a few to look at.
  std::vector<std::size_t> bucket_index_;
  std::uint64_t stride_ = 1;
  detail::Buffer<std::uint32_t> first_picks_;
  detail::Buffer<Pick> picks_;
  detail::Buffer<Word> states_;
};

}  // namespace strata::puzzles
