// What `explore` asks of a kind of puzzle.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <gmpxx.h>

#include "engine/methods/tiled/cluster/cluster.hpp"
#include "puzzles/model/model.hpp"
#include "strata/detail/space.hpp"

namespace strata::puzzles {

/// A path that is not wanted is empty.
struct ExploreSettings {
  /// A state to use as the goal.
  std::optional<std::string> from;
  std::size_t antipodes = 0;
  /// Where to write a distance table.
  std::string save;
  std::string workdir;
  std::optional<double> checkpoint_seconds;
  /// The processes that share the search, if it is shared. They all make the same calls.
  detail::Cluster* cluster = nullptr;
};

/// The space that a census searches, and the way back from there to the puzzle's states.
class CensusSpace {
 public:
  virtual ~CensusSpace() = default;

  virtual const detail::Space& space() const = 0;
  /// The first `most` of the puzzle's states that this key stands for.
  virtual std::vector<State> states_of(const detail::Word* key, std::size_t most) const = 0;
  /// How many states each key stands for.
  virtual mpz_class multiplicity() const { return 1; }
  /// The number of keys, if it can be proved.
  virtual std::optional<mpz_class> count() const { return std::nullopt; }
  /// For a table or a work folder.
  virtual std::uint64_t fingerprint() const { return 0; }
};

}  // namespace strata::puzzles
