// The states that are just as far from the goal as a case: its images under the puzzle's
// symmetries, and their inverses.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "engine/search/answers.hpp"
#include "puzzles/short/two_phase/split.hpp"

namespace strata::puzzles {

struct CaseView {
  Places places;
  const Symmetry* symmetry;
  bool of_inverse;
};

class CaseViewer {
 public:
  /// Keeps references to both.
  CaseViewer(const PointPuzzle& points, const PhasePlan& first);

  /// One for each way that the subgroup can lie, but for those that are the same state.
  std::vector<CaseView> views_of(const Places& places) const;
  /// The case's own path, for one that solves the view.
  detail::Path path_for_case(const CaseView& view, detail::Path path) const;
  /// Replaces each two or three moves that fewer can make, as `R R2` where two phases meet.
  void tighten(detail::Path& path) const;

  /// Every move can be undone, and no identical pieces make a state's inverse ambiguous.
  bool has_inverses() const { return !undoing_.empty(); }
  std::uint32_t undoing(std::uint32_t move) const { return undoing_[move]; }
  void invert(const Place* places, Place* inverse) const;

 private:
  const PointPuzzle& points_;
  std::vector<const Symmetry*> symmetries_;
  std::vector<std::uint32_t> undoing_;
  /// For each place, the twist that undoes its own.
  std::vector<Place> untwists_;
  /// A shortest path for each effect of up to two moves.
  std::map<Permutation, detail::Path> short_paths_;
};

}  // namespace strata::puzzles
