// Which pieces a phase is about, and which of them go together in its tables.
#pragma once

#include <utility>
#include <vector>

#include "puzzles/short/piece_table.hpp"

namespace strata::puzzles {

class PhasePieces {
 public:
  /// Keeps a reference to the puzzle.
  PhasePieces(const PointPuzzle& puzzle, const Phase& phase);

  /// Random sets of pieces, which between them hold each piece about equally often. There are more
  /// than `count` if it takes that to hold every piece.
  std::vector<std::vector<Slot>> patterns(std::size_t count, double most_entries) const;

  /// For each point, the least that the phase's moves can take it to.
  std::vector<Point> orbits;
  /// The same for the next phase's moves, with the points of one colour joined as well. Two
  /// stickers of one class can trade places, and the phase is no nearer its end or farther from it.
  std::vector<Point> classes;
  /// Those that the phase's moves move.
  std::vector<Slot> moving;
  /// Pieces that the phase must bring together, since the next one cannot, as with a large cube's
  /// edges.
  std::vector<std::pair<Slot, Slot>> pairs;

 private:
  double places_of(Slot piece) const;
  void find_pairs(const Phase& phase, const std::vector<double>& good_shares);

  const PointPuzzle& puzzle_;
  /// Those that it brings to a smaller orbit or to a partner, or else all that move.
  std::vector<Slot> pool_;
  /// The parity flags among them.
  std::vector<Slot> parities_;
};

}  // namespace strata::puzzles
