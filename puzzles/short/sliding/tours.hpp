// The last resort for a sliding board. Slides do not form a group, but the tours that bring the
// holes back to their goal cells do, and a state with its holes there can be factored into tours.
#pragma once

#include <optional>
#include <vector>

#include "puzzles/short/factoriser.hpp"
#include "puzzles/short/sliding/slide_board.hpp"

namespace strata::puzzles {

/// Keeps a reference to the board. Threads may share one.
class TourFactoriser {
 public:
  /// Throws OutOfMemory.
  TourFactoriser(const Model& model, const SlideBoard& board, const detail::Context& context);

  /// Empty if the tours cannot solve the state.
  std::optional<detail::Path> solve(const State& state, double nanoseconds,
                                    const detail::Context& context) const;

 private:
  const SlideBoard& board_;
  std::vector<Slot> hole_homes_;
  /// The same pieces and goal, with a move that is always legal for each tour.
  Model group_;
  std::vector<detail::Path> tours_;
  detail::Lease lease_;
  std::optional<Factoriser> factoriser_;
};

}  // namespace strata::puzzles
