// Reduces a sliding puzzle to a group.
//
// Slides do not form a group, since each needs the hole in one slot. But the tours that bring the
// hole back to where it started do, and a fixed route takes the hole from there to any other slot.
// So each state is one member of that group, followed by one route.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include <gmpxx.h>

#include "puzzles/group/random.hpp"
#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// Takes every slide as working both ways. The model must have no other moves.
class HoleRoutes {
 public:
  /// Slots that slides connect, with at least one hole among them. They are in order of distance
  /// from home, which is the lowest that has a hole in the goal.
  using Region = std::vector<Slot>;

  HoleRoutes(const Model& model, const State& goal);

  /// The ways to pick one slot from each region.
  const mpz_class& hole_places() const { return hole_places_; }

  /// The ways to pick one hole from each region.
  const mpz_class& hole_choices() const { return hole_choices_; }

  /// Whether a hole can get from any slot of its region to any other by the slides as they are
  /// given. Going round a tour often enough then undoes any slide, so their directions cost
  /// nothing.
  bool is_reversible() const { return is_reversible_; }

  /// Moves that generate every tour from a home.
  std::vector<Move> tours() const;

  /// Swaps that generate every permutation of each region.
  std::vector<Move> swaps() const;

  /// Takes home the hole of each region that is nearest to it. False if a region has none.
  bool gather_holes(State& state) const;

  /// Takes home the hole of each region that is farthest from it. Each must have one.
  State with_farthest_holes_home(State state) const;

  /// Takes the hole at each home to a uniform slot of its region.
  void scatter_holes(Random& random, State& state) const;

 private:
  using Neighbours = std::vector<std::vector<Slot>>;

  void add_region(Slot home, const Neighbours& neighbours);

  /// Slots of any kind of content can follow a route: cells, or the sources of a move.
  template <class Content>
  void walk_home(Slot from, std::vector<Content>& slots) const;
  template <class Content>
  void walk_out(Slot to, std::vector<Content>& slots) const;

  std::optional<LabelId> hole_;
  std::vector<Region> regions_;
  /// The next slot on the way home, or home itself. Empty outside the regions.
  std::vector<std::optional<Slot>> homeward_;
  /// The slides in regions that are on no route, one for each pair of slots.
  std::vector<std::pair<Slot, Slot>> shortcuts_;
  mpz_class hole_places_ = 1;
  mpz_class hole_choices_ = 1;
  bool is_reversible_ = true;
};

}  // namespace strata::puzzles
