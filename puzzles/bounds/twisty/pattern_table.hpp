// The distances of a pattern's states from the goal, by its three coordinates.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/core/context.hpp"
#include "engine/tables/table_cache.hpp"
#include "puzzles/bounds/twisty/coordinate.hpp"
#include "puzzles/bounds/twisty/pattern_choice.hpp"

namespace strata::puzzles {

class PatternTable {
 public:
  using Value = Coordinate::Value;

  /// Throws OutOfMemory.
  PatternTable(const StickerPuzzle& puzzle, const Pattern& pattern, const detail::TableCache& cache,
               const detail::Context& context);
  static std::uint64_t cache_key(const StickerPuzzle& puzzle, const Pattern& pattern);

  const Coordinate& coordinate(std::size_t axis) const { return coordinates_[axis]; }

  std::uint64_t index_of(Value tile, Value row, Value column) const {
    const Representative kept = representatives_[tile];
    return (kept.tile * rows_ + row_images_[kept.symmetry * rows_ + row]) * width_ +
           column_images_[kept.symmetry * width_ + column];
  }
  void prefetch(std::uint64_t index) const { __builtin_prefetch(&word_of(index), 0, 2); }
  /// Exact below `horizon`, which stands for all that is no nearer.
  std::uint32_t distance(std::uint64_t index) const {
    const auto entry = word_of(index) >> (index & (64 - entry_bits_)) & largest_entry_;
    return std::min(largest_entry_ - static_cast<std::uint32_t>(entry), horizon_);
  }
  std::uint32_t horizon() const { return horizon_; }
  /// For each distance up to the horizon, the share of the entries that lie beyond it, to judge by
  /// a sample that is the same on every run.
  std::vector<double> shares_beyond() const;
  /// Nothing lies at the horizon or beyond, but what has no path.
  bool is_complete() const { return words_[words_.size() - 1] != 0; }

 private:
  class MatrixTiling;

  /// The tile that is kept for a value, and the symmetry that takes the value to it.
  struct Representative {
    std::uint16_t tile;
    std::uint16_t symmetry;
  };

  /// The entries of 64 states are dealt out in turn to `entry_bits_` words, so that a layer's bits
  /// need only be masked to be entered.
  const detail::Word& word_of(std::uint64_t index) const {
    return words_[index / 64 * entry_bits_ + (index & (entry_bits_ - 1))];
  }
  void enter(std::uint32_t depth, std::uint64_t first_word, std::span<const detail::Word> layer);
  void search(const Pattern& pattern, std::size_t moves, const detail::Context& context);

  detail::Lease lease_;
  std::vector<Coordinate> coordinates_;
  std::size_t rows_ = 0;
  /// The columns, and those that fill the last panel.
  std::size_t width_ = 0;
  std::vector<Representative> representatives_;
  /// The value of each kept tile.
  std::vector<Value> tiles_;
  /// The images of the rows and of the columns, by symmetry and then by value.
  std::vector<Value> row_images_;
  std::vector<Value> column_images_;

  std::uint32_t entry_bits_;
  std::uint32_t largest_entry_;
  std::uint32_t horizon_ = 0;
  /// An entry is `largest_entry_` less the distance, or 0. Then come the horizon, and whether the
  /// table is complete.
  detail::Buffer<detail::Word> words_;
};

}  // namespace strata::puzzles
