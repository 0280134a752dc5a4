// Chooses where each piece is to go, when identical pieces or wildcards leave a choice, so that
// some member of the group takes them all there.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/core/context.hpp"
#include "puzzles/group/action.hpp"
#include "puzzles/group/quotient.hpp"

namespace strata::puzzles {

/// Whether what is on the first point may end on the second.
using MayGo = std::function<bool(Point, Point)>;

/// For each signature, a permutation of an orbit of one cell that is allowed, if it finds one. They
/// leave many pieces where they are.
std::vector<std::optional<Permutation>> matchings_of(const Cells& cells, const MayGo& may_go,
                                                     const detail::Stop& stop);

/// Where 3-cycles reach a whole orbit, any matching of its pieces will do if its signature suits
/// the rest. So only the rest and the signatures need a search of the group.
class Assigner {
 public:
  /// Each of the free orbits is one cell.
  Assigner(const Action& action, std::vector<Cells> free_orbits);

  /// If only one permutation is allowed it is returned, whether or not it is in the group.
  std::optional<Permutation> assign(const MayGo& may_go, const detail::Stop& stop) const;

 private:
  std::optional<Permutation> assign_rest(const MayGo& may_go, const detail::Stop& stop) const;

  std::size_t points_;
  Quotient quotient_;
  Action rest_;
  std::vector<std::vector<Point>> orbits_;
};

}  // namespace strata::puzzles
