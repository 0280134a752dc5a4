// Sorts cases by the root of the search that will answer them.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "puzzles/encoding/model_space.hpp"
#include "puzzles/encoding/packed_cases.hpp"
#include "puzzles/pairs/relabeller.hpp"
#include "puzzles/pairs/rooted_space.hpp"

namespace strata::puzzles {

/// The cases of one root: where each is in the batch, and its end that is not the root.
struct Route {
  std::vector<std::uint32_t> places;
  std::vector<Word> keys;
};

/// By root. A case that is on no route plainly has no path.
using Routes = std::map<Root, Route>;

/// Keeps a reference to the space, whose root is the model's goal. Threads may share it.
class Router {
 public:
  explicit Router(const ModelSpace& space);

  /// Every case belongs to the space as it stands.
  bool is_direct(const Cases& cases) const { return cases.pairs.empty() && singles_are_direct_; }
  /// A case's root is the end where the goal would be, unless far more cases share its other end.
  Routes route(const Cases& cases) const;

 private:
  Routes route_from(Direction outward, const Cases& cases) const;

  const ModelSpace& space_;
  PairRelabeller relabeller_;
  bool singles_are_direct_;
};

}  // namespace strata::puzzles
