// A perfect hash of known hashes, which is small enough to stay in the cache. The hashes that share
// a bucket have a pilot that sends each to a spot of its own (Pibiri and Trani, 2021).
#pragma once

#include <cstdint>
#include <span>

namespace strata::puzzles {

using Pilot = std::uint16_t;

constexpr std::uint64_t spot_by_pilot(std::uint64_t hash, std::uint64_t pilot,
                                      std::uint64_t spots) {
  return ((hash ^ pilot * 0x9E3779B97F4A7C15) * 0xBF58476D1CE4E5B9 >> 32) * spots >> 32;
}

/// The pilots are a power of two in number.
inline const Pilot& pilot_of(std::uint64_t hash, std::span<const Pilot> pilots) {
  return pilots[hash & (pilots.size() - 1)];
}

/// Below `spots`, for any hash.
inline std::uint64_t spot_of(std::uint64_t hash, std::span<const Pilot> pilots,
                             std::uint64_t spots) {
  return spot_by_pilot(hash, pilot_of(hash, pilots), spots);
}

/// False if some different hashes must share a spot.
bool choose_pilots(std::span<const std::uint64_t> hashes, std::span<Pilot> pilots,
                   std::uint64_t spots);

}  // namespace strata::puzzles
