// Level-synchronous breadth-first search: one loop, over any way of holding a layer.
#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/core/context.hpp"
#include "strata/detail/space.hpp"

namespace strata::detail {

/// Takes states one after another. Called from many threads.
using StatesVisitor = std::function<void(std::span<const Word> states)>;
/// Takes part of a bitset of indices. Called from many threads, never twice for one word.
using BitsVisitor = std::function<void(std::uint64_t first_word, std::span<const Word> bits)>;

class LayerCounter {
 public:
  virtual ~LayerCounter() = default;
  virtual Method method() const = 0;
  virtual std::uint64_t seed_count() const = 0;
  /// Finds the next layer, and reports its states and the bytes that it moved.
  virtual LayerReport advance() = 0;
  /// The search is likely to use all its memory, so it may as well take the pages now.
  virtual void expect_to_fill() {}
};

class LayerSearch : public LayerCounter {
 public:
  /// Shows the layer that `advance` has just found, or the seeds before that.
  virtual void visit_states(const StatesVisitor& visit) = 0;
};

/// The indices of the space's seeds, in ascending order.
std::vector<std::uint64_t> seed_indices(const Space& space, const Indexing& indexing);

/// A search whose layers are sets of indices.
class DenseSearch : public LayerSearch {
 public:
  DenseSearch(const Space& space, const Indexing& indexing)
      : DenseSearch(indexing, space.graph().width(), seed_indices(space, indexing)) {}
  DenseSearch(const Indexing& indexing, std::size_t width, std::vector<std::uint64_t> seeds)
      : indexing_(indexing), width_(width), seeds_(std::move(seeds)) {}

  std::uint64_t seed_count() const final { return seeds_.size(); }
  virtual void visit_bits(const BitsVisitor& visit) = 0;
  void visit_states(const StatesVisitor& visit) final;

 protected:
  const std::vector<std::uint64_t>& seeds() const { return seeds_; }

 private:
  const Indexing& indexing_;
  std::size_t width_;
  std::vector<std::uint64_t> seeds_;
};

struct Levels {
  std::optional<std::uint32_t> max_depth;
  /// The layers that the search already holds. Empty for a new search.
  std::vector<std::uint64_t> layers;
  /// Called with all the layers so far: for the seeds of a new search, and after each later layer.
  std::function<void(std::span<const std::uint64_t> layers)> after_layer;
};

Census run_levels(LayerCounter& search, const Levels& levels, const Context& context);

/// One turn of the level loop, for a caller that decides for itself how far to go.
std::uint64_t run_level(LayerCounter& search, std::uint32_t depth, const Context& context);

std::string_view name_of(Method method);

template <class Visit>
void for_each_bit(Word bits, std::uint64_t word, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(word * 64 + std::countr_zero(bits));
}

}  // namespace strata::detail
