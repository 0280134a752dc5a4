// A distance table with a code for every index: 1 + depth mod modulus, or 0 for no depth.
//
// Slab k holds digit k, in base 4, of every code. Two bits are all that a walk needs when every
// move has an inverse. Where more are needed, a slab is added when a layer first needs it, so
// nobody has to know the last depth beforehand. Within a slab each 64 indices take two words
// side by side, their low bits and then their high bits, so a digit costs one cache miss.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "engine/core/levels.hpp"
#include "engine/tables/depth_map.hpp"

namespace strata::detail {

constexpr std::uint32_t code_of(std::uint32_t depth, std::uint32_t modulus) {
  return 1 + depth % modulus;
}
constexpr std::size_t slabs_for(std::uint32_t code) { return divide_up(std::bit_width(code), 2); }
constexpr unsigned digit_of(std::uint32_t code, std::size_t slab) { return code >> 2 * slab & 3; }
constexpr std::uint64_t slab_words(std::uint64_t indices) { return 2 * divide_up(indices, 64); }

/// The least modulus with which a walk inward can tell where it is going.
inline std::uint32_t modulus_for_walking(const Graph& graph) {
  // A step inward loses one from the depth, or adds as much as it takes to undo the step.
  constexpr std::uint64_t kLongestWorthCoding = 1 << 16;
  const std::uint64_t undo = graph.longest_undo().value_or(kLongestWorthCoding);
  if (undo >= kLongestWorthCoding) return kNoModulus;
  return (1U << 2 * slabs_for(static_cast<std::uint32_t>(undo + 2))) - 1;
}

/// Gives the digit to the indices in `bits`. `pairs` points to their place in a slab.
inline void write_digit(std::span<const Word> bits, unsigned digit, Word* pairs) {
  const Word low = (digit & 1) != 0 ? ~Word{0} : 0;
  const Word high = (digit & 2) != 0 ? ~Word{0} : 0;
  for (const Word word : bits) {
    pairs[0] |= word & low;
    pairs[1] |= word & high;
    pairs += 2;
  }
}

/// The slabs must be enough for the code.
inline void write_code(std::span<const Buffer<Word>> slabs, std::uint64_t first_word,
                       std::span<const Word> bits, std::uint32_t code) {
  for (std::size_t slab = 0; slab < slabs.size(); ++slab) {
    const unsigned digit = digit_of(code, slab);
    if (digit != 0) write_digit(bits, digit, &slabs[slab][2 * first_word]);
  }
}

/// `Slabs` has a `count()`, and a `pair(slab, word, spare)` that points to two words of a slab,
/// or to a copy of them in `spare`.
template <class Slabs>
class DenseTable final : public IndexedMap {
 public:
  DenseTable(std::shared_ptr<const Indexing> indexing, Slabs slabs, const Extent& extent)
      : width_(extent.space->graph().width()),
        indexing_(std::move(indexing)),
        slabs_(std::move(slabs)),
        extent_(extent),
        seeds_(seed_indices(*extent.space, *indexing_)) {}

  Extent extent() const override { return extent_; }
  const Indexing& indexing() const override { return *indexing_; }
  bool is_seed(std::uint64_t index) const override {
    return std::ranges::binary_search(seeds_, index);
  }

  void depths_of(std::span<const Word> states, std::span<std::uint32_t> depths) const override {
    look_up([&](std::size_t i) { return indexing_->index_of(&states[i * width_]); }, depths);
  }

  void depths_at(std::span<const std::uint64_t> indices,
                 std::span<std::uint32_t> depths) const override {
    look_up([&](std::size_t i) { return indices[i]; }, depths);
  }

 private:
  template <class IndexAt>
  void look_up(IndexAt index_at, std::span<std::uint32_t> depths) const {
    constexpr std::size_t kBatch = 64;
    constexpr std::size_t kMostPairs = kBatch * slabs_for(kNoModulus);
    const std::size_t slabs = slabs_.count();
    std::array<std::uint64_t, kBatch> indices;
    std::array<const Word*, kMostPairs> pairs;
    std::array<std::array<Word, 2>, kMostPairs> spares;
    for (std::size_t first = 0; first < depths.size(); first += kBatch) {
      const std::size_t count = std::min(kBatch, depths.size() - first);
      for (std::size_t i = 0; i < count; ++i) {
        indices[i] = index_at(first + i);
        const std::uint64_t word = indices[i] == Indexing::kNoIndex ? 0 : indices[i] / 64 * 2;
        for (std::size_t slab = 0; slab < slabs; ++slab) {
          pairs[i * slabs + slab] = slabs_.pair(slab, word, spares[i * slabs + slab]);
          __builtin_prefetch(pairs[i * slabs + slab]);
        }
      }
      for (std::size_t i = 0; i < count; ++i) {
        const std::uint64_t bit = indices[i] % 64;
        Word code = 0;
        for (std::size_t slab = 0; slab < slabs; ++slab) {
          const Word* pair = pairs[i * slabs + slab];
          code |= ((pair[0] >> bit & 1) | (pair[1] >> bit & 1) << 1) << 2 * slab;
        }
        // No depth is code 0, which wraps round to `kOutside`.
        depths[first + i] =
            indices[i] == Indexing::kNoIndex ? kOutside : static_cast<std::uint32_t>(code - 1);
      }
    }
  }

  std::size_t width_;
  std::shared_ptr<const Indexing> indexing_;
  Slabs slabs_;
  Extent extent_;
  std::vector<std::uint64_t> seeds_;
};

}  // namespace strata::detail
