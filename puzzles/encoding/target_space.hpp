#pragma once

#include <span>
#include <vector>

#include "puzzles/encoding/key_codec.hpp"
#include "strata/detail/space.hpp"

namespace strata::puzzles {

/// The space of one search, to which a router sends cases.
class TargetSpace : public detail::Space {
 public:
  /// A route's keys as this space packs them, which it may write into `scratch`.
  virtual std::span<const Word> own_keys(std::span<const Word> keys,
                                         std::vector<Word>& /*scratch*/) const {
    return keys;
  }
  /// The moves of a route's keys, if this space is a quotient of theirs. Otherwise null.
  virtual const detail::Graph* whole_graph() const { return nullptr; }
};

}  // namespace strata::puzzles
