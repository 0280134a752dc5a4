// A distance table with a code for every index: 1 + depth mod modulus, or 0 for no depth.
//
// Slab k holds digit k, in base 4, of every code. Two bits are all that a walk needs when every
// move has an inverse. Where more are needed, a slab is added when a layer first needs it, so
// nobody has to know the last depth beforehand. Within a slab each 64 indices take two words
// side by side, their low bits and then their high bits, so a digit costs one cache miss.
#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <vector>

#include "engine/core/context.hpp"
#include "engine/tables/depth_map.hpp"

namespace strata::detail {

/// The least modulus with which a walk inward can tell where it is going.
std::uint32_t modulus_for_walking(const Graph& graph);

constexpr std::uint32_t code_of(std::uint32_t depth, std::uint32_t modulus) {
  return 1 + depth % modulus;
}
constexpr std::size_t slabs_for(std::uint32_t code) { return divide_up(std::bit_width(code), 2); }
constexpr unsigned digit_of(std::uint32_t code, std::size_t slab) { return code >> 2 * slab & 3; }
constexpr std::uint64_t slab_words(std::uint64_t indices) { return 2 * divide_up(indices, 64); }

/// Gives the digit to the indices in `bits`. `pairs` points to their place in a slab.
void stamp(std::span<const Word> bits, unsigned digit, Word* pairs);

class Slabs {
 public:
  virtual ~Slabs() = default;
  virtual std::size_t count() const = 0;
  virtual const Word* slab(std::size_t number) const = 0;
  /// Throws unless the pairs of words at these places are sound.
  virtual void vouch_for(std::span<const Word* const> /*pairs*/) const {}
};

class DenseTable final : public DepthMap {
 public:
  DenseTable(std::size_t width, std::shared_ptr<const Indexing> indexing,
             std::unique_ptr<const Slabs> slabs, const Extent& extent)
      : width_(width), indexing_(std::move(indexing)), slabs_(std::move(slabs)), extent_(extent) {}

  Extent extent() const override { return extent_; }
  void depths_of(std::span<const Word> states, std::span<std::uint32_t> depths) const override;

 private:
  std::size_t width_;
  std::shared_ptr<const Indexing> indexing_;
  std::unique_ptr<const Slabs> slabs_;
  Extent extent_;
};

}  // namespace strata::detail
