#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "strata/detail/space.hpp"

namespace strata::detail {

/// Out of line, or g++ warns of reads past a state that it can see is one word.
[[gnu::noinline]] inline std::uint64_t hash_words(const Word* words, std::size_t count,
                                                  std::uint64_t seed) {
  return XXH3_64bits_withSeed(words, count * sizeof(Word), seed);
}

[[gnu::flatten]] inline std::uint64_t hash_state(const Word* state, std::size_t width,
                                                 std::uint64_t seed = 0) {
  // A constant length compiles to a few instructions.
  return width == 1 ? XXH3_64bits_withSeed(state, sizeof(Word), seed)
                    : hash_words(state, width, seed);
}

template <class T>
std::uint64_t checksum(std::span<T> data) {
  return XXH3_64bits(data.data(), data.size_bytes());
}

inline bool same_state(const Word* a, const Word* b, std::size_t width) {
  if (a[0] != b[0]) return false;
  for (std::size_t i = 1; i < width; ++i) {
    if (a[i] != b[i]) return false;
  }
  return true;
}

inline void copy_state(const Word* from, Word* to, std::size_t width) {
  to[0] = from[0];
  for (std::size_t i = 1; i < width; ++i) to[i] = from[i];
}

}  // namespace strata::detail
