// The depths of the states round some seeds, however they are held.
#pragma once

#include <cstdint>
#include <numeric>
#include <span>

#include "strata/detail/space.hpp"
#include "strata/options.hpp"

namespace strata::detail {

inline constexpr std::uint32_t kOutside = ~std::uint32_t{0};
/// A modulus that no depth reaches.
inline constexpr std::uint32_t kNoModulus = ~std::uint32_t{0};

struct Extent {
  /// Tells a seed from the other states of depth 0. Needed only if the depths are not exact.
  const Space* space = nullptr;
  std::uint32_t radius = 0;
  /// No state lies beyond the radius.
  bool complete = false;
  std::uint64_t states = 0;
  /// Depths are known modulo this, which is enough to tell which neighbours are one step closer.
  std::uint32_t modulus = kNoModulus;
  Method method = Method::hashed;

  bool is_exact() const { return radius < modulus; }
  std::uint32_t one_closer(std::uint32_t depth) const { return (depth == 0 ? modulus : depth) - 1; }
};

inline Extent extent_of(const Census& census, const Space& space, std::uint32_t modulus) {
  return {.space = &space,
          .radius = static_cast<std::uint32_t>(census.layers.size() - 1),
          .complete = census.complete,
          .states = std::reduce(census.layers.begin(), census.layers.end()),
          .modulus = modulus,
          .method = census.method};
}

class IndexedMap;

/// Threads may share a map.
class DepthMap {
 public:
  virtual ~DepthMap() = default;
  virtual Extent extent() const = 0;
  /// Ask for many states at once, so that their cache misses overlap.
  virtual void depths_of(std::span<const Word> states, std::span<std::uint32_t> depths) const = 0;
  virtual const IndexedMap* by_index() const { return nullptr; }
};

/// A map that numbers its states.
class IndexedMap : public DepthMap {
 public:
  virtual const Indexing& indexing() const = 0;
  /// As `depths_of`. An index may be `kNoIndex`.
  virtual void depths_at(std::span<const std::uint64_t> indices,
                         std::span<std::uint32_t> depths) const = 0;
  virtual bool is_seed(std::uint64_t index) const = 0;
  const IndexedMap* by_index() const final { return this; }
};

}  // namespace strata::detail
