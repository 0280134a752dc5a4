// Finishes a sliding board one cell at a time, from the far side to the hole. On a grid this is
// the way that people solve one.
#pragma once

#include <cstdint>
#include <vector>

#include "puzzles/short/sliding/slide_guide.hpp"

namespace strata::puzzles {

class CellPlacer {
 public:
  /// Keeps references to the model and the board. Throws OutOfMemory.
  CellPlacer(const Model& model, const SlideBoard& board, const detail::Context& context);

  /// Moves that fill as many cells as it can with the pieces that the goal has there.
  detail::Path place(State state, const detail::Context& context) const;

 private:
  /// Brings a piece to the cell `order_[done]`, and leaves the cells before it as they are.
  bool place_next(std::size_t done, State& state, detail::Path& path,
                  const detail::Context& context) const;
  std::uint32_t distance(std::size_t from, std::size_t to) const;

  const Model& model_;
  const SlideBoard& board_;
  /// The cells where the goal has pieces, farthest from its holes first.
  std::vector<Slot> order_;
  /// A piece that has been given a cell is a kind of its own, and costs its distance from there.
  SlideCosts costs_;
  std::uint32_t diameter_ = 0;
};

}  // namespace strata::puzzles
