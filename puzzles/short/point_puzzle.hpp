// A model whose moves are always legal, as permutations of points. Each sticker is a point.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "puzzles/bounds/stickers.hpp"
#include "puzzles/group/random_chain.hpp"
#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// Some of a puzzle's moves, by their ids.
using MoveList = std::vector<std::uint32_t>;

/// For each slot, the point where the first sticker of the piece that belongs there is now.
using Places = std::vector<Point>;

/// Keeps a reference to the model.
class PointPuzzle {
 public:
  explicit PointPuzzle(const Model& its_model);

  std::size_t points() const { return stickers.size(); }
  Point home_of(std::size_t piece) const { return static_cast<Point>(stickers.first(piece)); }
  RandomChain group_of(const MoveList& subset, const detail::Stop& stop) const;
  /// For each point, the least that these moves can take it to.
  std::vector<Point> orbits_of(const MoveList& subset) const;

  /// For each point, the colour in the goal of the sticker that is on it.
  std::vector<Point> colours_of(const State& state) const;
  std::vector<Point> colours_of(std::span<const Point> places) const;
  /// Tells identical pieces apart in a way that a member of the group can solve, if it finds one.
  std::optional<Places> places_within(const RandomChain& group,
                                      std::span<const Point> colours) const;

  const Model& model;
  Stickers stickers;
  std::vector<Permutation> moves;
  /// Each effect once, and none that does nothing.
  MoveList all_moves;
  std::vector<Point> goal_colours;

 private:
  /// A point of each piece, those with the fewest twins first.
  std::vector<Point> base_;
};

}  // namespace strata::puzzles
