#include "puzzles/bounds/twisty/perfect_hash.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <vector>

namespace strata::puzzles {
namespace {

/// Takes a free spot for each of the hashes, or none at all.
bool take_spots(std::span<const std::uint64_t> hashes, Pilot pilot, std::vector<bool>& taken) {
  const auto spot = [&](std::size_t i) { return spot_by_pilot(hashes[i], pilot, taken.size()); };
  std::size_t placed = 0;
  for (; placed < hashes.size() && !taken[spot(placed)]; ++placed) taken[spot(placed)] = true;
  if (placed == hashes.size()) return true;
  while (placed > 0) taken[spot(--placed)] = false;
  return false;
}

}  // namespace

bool choose_pilots(std::span<const std::uint64_t> hashes, std::span<Pilot> pilots,
                   std::uint64_t spots) {
  const std::uint64_t last = pilots.size() - 1;
  std::vector<std::uint32_t> starts(pilots.size() + 1);
  for (const std::uint64_t hash : hashes) ++starts[hash & last];
  const std::uint32_t fullest = std::ranges::max(starts);
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint64_t> by_bucket(hashes.size());
  for (const std::uint64_t hash : hashes) by_bucket[--starts[hash & last]] = hash;

  // The full buckets go first, while most spots are free.
  std::vector<bool> taken(spots);
  bool is_perfect = true;
  for (std::uint32_t size = fullest; size > 0; --size) {
    for (std::size_t i = 0; i < pilots.size(); ++i) {
      if (starts[i + 1] - starts[i] != size) continue;
      std::span bucket(&by_bucket[starts[i]], size);
      std::ranges::sort(bucket);
      bucket = bucket.first(size - std::ranges::unique(bucket).size());
      Pilot pilot = 0;
      while (!take_spots(bucket, pilot, taken) && pilot < std::numeric_limits<Pilot>::max())
        ++pilot;
      is_perfect &= pilot < std::numeric_limits<Pilot>::max();
      pilots[i] = pilot;
    }
  }
  return is_perfect;
}

}  // namespace strata::puzzles
