// The ranked method: one bit for each state, found by its rank.
//
// A sparse layer is a list and a dense one a bitset. A dense layer pushes to its neighbours until
// fewer states are left than it holds; then those that are left pull instead.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <vector>

#include "engine/core/context.hpp"
#include "engine/core/levels.hpp"
#include "engine/core/shared_counter.hpp"
#include "engine/methods/ranked/rank_list.hpp"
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

class RankedSearch final : public DenseSearch {
 public:
  RankedSearch(const Space& space, const Ranking& ranking, Context context);

  static double bytes_for(double size);

  Method method() const override { return Method::ranked; }
  LayerReport advance() override;
  void expect_to_fill() override;
  void visit_bits(const BitsVisitor& visit) override;

 private:
  class Batch;

  void push_list();
  void push_bits();
  void pull_bits();
  void collect_bits();

  const Space& space_;
  const Ranking& ranking_;
  Context context_;
  AtomicBitset visited_;
  /// What `visited_` was when the layer began.
  AtomicBitset before_;
  /// The last layer is `frontier_list_` if that has any states, and otherwise `frontier_`.
  Buffer<Word> frontier_;
  std::size_t longest_list_;
  Lease lists_lease_;
  std::array<RankList, 2> lists_;
  RankList* frontier_list_ = lists_.data();
  RankList* next_list_ = &lists_[1];
  std::uint64_t frontier_size_ = seed_count();
  std::uint64_t visited_size_ = seed_count();
  SharedCounter found_;
  SharedCounter edges_;
};

}  // namespace strata::detail
