#include "engine/tables/dense_table.hpp"

#include <algorithm>
#include <array>

namespace strata::detail {

std::uint32_t modulus_for_walking(const Graph& graph) {
  // A step inward loses one from the depth, or adds as much as it takes to undo the step.
  constexpr std::uint64_t kLongestWorthCoding = 1 << 16;
  const std::uint64_t undo = graph.longest_undo().value_or(kLongestWorthCoding);
  if (undo >= kLongestWorthCoding) return kNoModulus;
  return (1U << 2 * slabs_for(static_cast<std::uint32_t>(undo + 2))) - 1;
}

void stamp(std::span<const Word> bits, unsigned digit, Word* pairs) {
  const Word low = (digit & 1) != 0 ? ~Word{0} : 0;
  const Word high = (digit & 2) != 0 ? ~Word{0} : 0;
  for (const Word word : bits) {
    pairs[0] |= word & low;
    pairs[1] |= word & high;
    pairs += 2;
  }
}

void DenseTable::depths_of(std::span<const Word> states, std::span<std::uint32_t> depths) const {
  constexpr std::size_t kBatch = 64;
  constexpr std::size_t kMostSlabs = slabs_for(kNoModulus);
  const std::size_t slabs = slabs_->count();
  std::array<const Word*, kMostSlabs> starts;
  for (std::size_t slab = 0; slab < slabs; ++slab) starts[slab] = slabs_->slab(slab);

  std::array<std::uint64_t, kBatch> indices;
  std::array<const Word*, kBatch * kMostSlabs> pairs;
  for (std::size_t first = 0; first < depths.size(); first += kBatch) {
    const std::size_t count = std::min(kBatch, depths.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      indices[i] = indexing_->index_of(&states[(first + i) * width_]);
      const std::uint64_t place = indices[i] == Indexing::kNoIndex ? 0 : indices[i] / 64 * 2;
      for (std::size_t slab = 0; slab < slabs; ++slab) {
        pairs[i * slabs + slab] = starts[slab] + place;
        __builtin_prefetch(starts[slab] + place);
      }
    }
    slabs_->vouch_for(std::span(pairs).first(count * slabs));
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

}  // namespace strata::detail
