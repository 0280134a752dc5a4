// Numbers the orders of a multiset of colours, lexicographically.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "strata/detail/space.hpp"

namespace strata::puzzles {

/// An indexing any larger than this is not offered.
inline constexpr double kMostIndices = 0x1p70;

class MultisetRanks {
 public:
  /// Takes how many there are of each colour.
  explicit MultisetRanks(std::span<const std::size_t> counts);

  static double size_for(std::span<const std::size_t> counts);
  static double bytes_for(std::span<const std::size_t> counts);

  std::uint64_t size() const { return size_; }
  /// Stands for any piece that does not belong.
  std::size_t stray_colour() const { return strides_.size() - 1; }

  /// `kNoIndex` if `colour_at(place)` gives too many of some colour.
  template <class ColourAt>
  std::uint64_t rank(ColourAt colour_at) const {
    std::uint64_t rank = 0;
    std::size_t row = full_row_;
    for (std::size_t place = 0; place < places_; ++place) {
      const std::size_t colour = colour_at(place);
      const std::uint64_t skipped = skipped_[row + colour];
      if (skipped == kNoneLeft) return detail::Indexing::kNoIndex;
      rank += skipped;
      row -= strides_[colour];
    }
    return rank;
  }

  /// Calls `put(place, colour)` for each place in turn.
  template <class Put>
  void unrank(std::uint64_t rank, Put put) const {
    std::size_t row = full_row_;
    for (std::size_t place = 0; place < places_; ++place) {
      std::size_t colour = 0;
      for (std::size_t each = 1; each < stray_colour(); ++each) {
        colour = skipped_[row + each] <= rank ? each : colour;
      }
      rank -= skipped_[row + colour];
      row -= strides_[colour];
      put(place, colour);
    }
  }

 private:
  static constexpr std::uint64_t kNoneLeft = ~std::uint64_t{0};

  /// A row for each multiset that may be left to place, and in it, for each colour, how many of
  /// its orders begin with an earlier colour.
  std::vector<std::uint64_t> skipped_;
  /// How far back the row lies that has one fewer of each colour.
  std::vector<std::size_t> strides_;
  std::size_t full_row_ = 0;
  std::size_t places_ = 0;
  std::uint64_t size_ = 1;
};

}  // namespace strata::puzzles
