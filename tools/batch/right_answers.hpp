// A long file repeats its cases, and their answers. `check` keeps a hash of each recent path that
// it found to be right, with its case, and does not replay it again.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "engine/core/hash.hpp"
#include "puzzles/encoding/packed_cases.hpp"
#include "tools/batch/claims.hpp"

namespace strata::batch {

class RightAnswers {
 public:
  using Digest = XXH128_hash_t;

  /// The claim has moves.
  static Digest digest_of(const Claim& claim, const puzzles::CaseEnds& ends, std::size_t width) {
    std::uint64_t seed = claim.number.value_or(UINT32_MAX);
    for (const detail::Word* part : {ends.start, ends.end, ends.wildcards}) {
      if (part != nullptr) seed = detail::hash_state(part, width, seed);
    }
    seed = XXH3_64bits_withSeed(claim.count.data(), claim.count.size(), seed);
    return XXH3_128bits_withSeed(claim.moves->data(), claim.moves->size(), seed);
  }

  bool holds(Digest digest) const {
    if (digests_.empty()) return false;
    const Digest* place = &digests_[place_of(digest)];
    return XXH128_isEqual(place[0], digest) != 0 || XXH128_isEqual(place[1], digest) != 0;
  }

  /// A short file is not worth the memory.
  void add(Digest digest, std::uint64_t cases_seen) {
    if (cases_seen < kFewestCases || holds(digest)) return;
    digests_.resize(kDigests);
    digests_[place_of(digest) + 1] = std::exchange(digests_[place_of(digest)], digest);
  }

 private:
  static constexpr std::size_t kDigests = std::size_t{1} << 19;
  static constexpr std::uint64_t kFewestCases = 5000;

  static std::size_t place_of(Digest digest) { return digest.low64 % (kDigests / 2) * 2; }

  std::vector<Digest> digests_;
};

}  // namespace strata::batch
