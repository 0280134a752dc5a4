// Seeded random numbers that are the same on every platform, which <random>'s distributions are
// not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace strata::puzzles {

/// SplitMix64. Each stream of a seed starts at its own scrambled place in the one long cycle, so
/// parallel work can take a stream for each item and not depend on how it is scheduled.
class Random {
 public:
  Random(std::uint64_t seed, std::uint64_t stream)
      : position_(scramble(scramble(seed + kStep) + stream * kStep)) {}

  std::uint64_t next() { return scramble(position_ += kStep); }

  /// Uniform from 0 to `bound - 1`, by Lemire's multiply and reject. `bound` must not be 0.
  std::uint64_t below(std::uint64_t bound) {
    __extension__ using Wide = unsigned __int128;
    Wide product = Wide{next()} * bound;
    if (static_cast<std::uint64_t>(product) < bound) {
      const std::uint64_t surplus = (0 - bound) % bound;
      while (static_cast<std::uint64_t>(product) < surplus) product = Wide{next()} * bound;
    }
    return static_cast<std::uint64_t>(product >> 64);
  }

  template <class T>
  void shuffle(std::span<T> items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  static constexpr std::uint64_t kStep = 0x9E3779B97F4A7C15;

  static constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
  }

  std::uint64_t position_;
};

}  // namespace strata::puzzles
