// Searching text eight bytes at a time, where it is too short to repay a call to memchr.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

namespace strata::puzzles {

inline constexpr std::uint64_t kEachByte = 0x0101010101010101;

inline std::uint64_t load_word(const void* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

/// Its lowest bit that is set lies in the word's first zero byte.
inline std::uint64_t mark_zero_byte(std::uint64_t word) {
  return (word - kEachByte) & ~word & kEachByte << 7;
}

/// The first of these bytes, or `end`.
template <char... kBytes>
const char* find_byte(const char* at, const char* end) {
  for (; end - at >= 8; at += 8) {
    const std::uint64_t marks = (mark_zero_byte(load_word(at) ^ kEachByte * kBytes) | ...);
    if (marks != 0) return at + std::countr_zero(marks) / 8;
  }
  while (at != end && ((*at != kBytes) && ...)) ++at;
  return at;
}

}  // namespace strata::puzzles
