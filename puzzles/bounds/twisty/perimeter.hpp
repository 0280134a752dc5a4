// All the states near the goal, whole, in a Bloom filter.
//
// A pattern sees a few pieces of a large puzzle, so a short scramble, or a case with most pieces
// at home, looks far nearer than it is. The perimeter sees every piece.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/core/bloom_filter.hpp"
#include "engine/core/context.hpp"
#include "engine/tables/table_cache.hpp"
#include "puzzles/bounds/move_pruning.hpp"
#include "puzzles/bounds/twisty/coordinate.hpp"

namespace strata::puzzles {

struct PerimeterSize {
  /// Those of each radius from 0, for the sequences that the pruning leaves.
  static std::vector<PerimeterSize> list(const StickerPuzzle& puzzle, const MovePruning& pruning);
  /// The largest of that list within these costs.
  static PerimeterSize within(std::span<const PerimeterSize> sizes, double nanoseconds,
                              double bytes);
  double bytes() const { return static_cast<double>(words * sizeof(detail::Word)); }

  std::uint32_t radius = 0;
  std::size_t words = 0;
  double build_nanoseconds = 0;
};

/// A state is *painted* as a random number for the colour in each place. Its hash is the sum of
/// each number times another for the place, so a move need only add what it changes.
class Perimeter {
 public:
  /// Keeps a reference to the puzzle. Throws OutOfMemory.
  Perimeter(const Model& model, const StickerPuzzle& puzzle, const PerimeterSize& size,
            const detail::TableCache& cache, const detail::Context& context);
  static std::uint64_t cache_key(const StickerPuzzle& puzzle, const PerimeterSize& size);

  std::uint32_t radius() const { return radius_; }

  /// Fills `paint`, which has a number for each sticker, and returns the state's hash.
  std::uint64_t paint_state(const Place* places, std::uint64_t* paint) const;
  std::uint64_t hash_after(std::size_t move, std::uint64_t hash, const std::uint64_t* paint) const {
    return changed(hash, changes_[move], paint);
  }

  void prefetch(std::uint64_t hash) const { filter_.prefetch(mixed(hash)); }
  /// True of each state within the radius, and of a few others.
  bool may_contain(std::uint64_t hash) const { return filter_.may_contain(mixed(hash)); }

 private:
  class Filling;

  /// What a move does to the colour in one place.
  struct Change {
    std::uint64_t weight;
    Place from;
    Place to;
  };
  using Changes = std::vector<Change>;

  static std::uint64_t changed(std::uint64_t hash, const Changes& changes,
                               const std::uint64_t* paint) {
    for (const Change& change : changes) hash += change.weight * paint[change.from];
    return hash;
  }
  static std::uint64_t mixed(std::uint64_t hash) {
    return (hash ^ hash >> 32) * 0xBF58476D1CE4E5B9;
  }

  void fill(const Model& model, const detail::Context& context) const;

  const StickerPuzzle& puzzle_;
  std::uint32_t radius_;
  /// By sticker: the number of its colour in the goal, that of its place, and the next of its slot.
  std::vector<std::uint64_t> colours_;
  std::vector<std::uint64_t> weights_;
  std::vector<Place> next_;
  /// By move.
  std::vector<Changes> changes_;
  detail::BloomFilter filter_;
};

}  // namespace strata::puzzles
