// Kociemba's method, for any puzzle that a subgroup splits into two phases that tables can search.
//
// A path is some moves into the subgroup, some moves within it, and perhaps some last moves. Those
// are chosen first and made before the case, as premoves. The moves outside the second phase are
// listed by rising number, on each view of the case, and each list is finished within the best
// total so far. Work is counted in starts, in solutions of the first phase and in the second's
// nodes, so it does not depend on which tables prune the first.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/search/path_finder.hpp"
#include "puzzles/short/two_phase/case_views.hpp"
#include "puzzles/short/two_phase/first_phase.hpp"
#include "puzzles/short/two_phase/second_phase.hpp"

namespace strata::puzzles {

/// What all cases share. It keeps a reference to the puzzle.
struct TwoPhases {
  /// Throws OutOfMemory.
  TwoPhases(const PointPuzzle& points, Split its_split, const detail::Context& context);

  Split split;
  CaseViewer viewer;
  ExactPhase first;
  ExactPhase second;
  BallFilter ball;
  /// Premoves leave the first phase at least so many moves. With fewer, most starts have no
  /// solution.
  std::uint32_t least_first_moves;
};

/// The search for one case.
class TwoPhaseSearch {
 public:
  /// Keeps references to the phases and the context.
  TwoPhaseSearch(const TwoPhases& phases, const Places& places, const detail::Context& context);

  void limit_look_ups(double most) { first_.limit_look_ups(most); }
  void expect_cases(std::size_t waiting) { first_.expect_cases(waiting); }

  /// Looks for ever shorter paths, from `to_beat` down to `enough`, until its work in all runs
  /// passes the request's.
  std::optional<detail::Path> run(const detail::PathRequest& request);

 private:
  void try_all_lengths();
  // Each of these returns false if the search should end.
  bool try_lengths(std::uint32_t premoves, std::uint32_t first_moves);
  bool add_premoves(const CaseView& view, MovePruning::History history, detail::Path& undone);
  bool add_start(const CaseView& view, const detail::Path& undone);
  bool search_starts();
  bool finish(const Place* places);

  bool goes_on() const;
  bool wants_more() const;
  double work_done() const { return work_ + second_.nanoseconds(); }
  double work_left() const;

  const TwoPhases& phases_;
  std::size_t pieces_;
  std::vector<CaseView> views_;
  FirstPhaseSearch first_;
  SecondPhaseSearch second_;
  detail::PathRequest request_;
  /// But for the second phase's.
  double work_ = 0;
  std::optional<detail::Path> best_;
  /// Some attempt at the second phase stopped at the ball's reach, though it could have gone on.
  bool has_put_off_ = false;
  bool may_put_off_ = true;

  std::uint32_t premoves_ = 0;
  std::uint32_t first_moves_ = 0;
  /// The inverse of a view, and of that view after each premove in turn.
  std::vector<Places> inverses_;
  /// The starts that wait to be searched: their views, their pieces, and the moves that end their
  /// paths.
  std::vector<const CaseView*> start_views_;
  Places start_places_;
  detail::Path start_endings_;
};

}  // namespace strata::puzzles
