// Hashes a row of pieces as the sum of a key for each pair of neighbours. A reversal then changes
// only the keys at its ends.
#pragma once

#include <cstdint>
#include <vector>

#include "puzzles/group/random.hpp"

namespace strata::puzzles {

class PairHash {
 public:
  /// Pieces are numbered below `pieces`. `turn` is the bit that says that one is turned over, or 0.
  PairHash(std::size_t pieces, unsigned turn) : keys_(pieces), turn_(turn) {
    Random random(0, 0);
    for (std::uint64_t& key : keys_) key = random.next() | 1;
  }

  /// Of the two sides that touch, so it stays the same when the pair is reversed.
  std::uint64_t operator()(unsigned before, unsigned after) const {
    const std::uint64_t product = keys_[before ^ turn_] * keys_[after];
    return product ^ product >> 32;
  }

 private:
  std::vector<std::uint64_t> keys_;
  unsigned turn_;
};

}  // namespace strata::puzzles
