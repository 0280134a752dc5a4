// Beam searches on a sliding board, towards the goal of its model.
#pragma once

#include <memory>

#include "engine/search/beam.hpp"
#include "puzzles/short/sliding/slide_board.hpp"

namespace strata::puzzles {

/// Each kind keeps references to the model and the board. Threads may share one.
class SlideBeams {
 public:
  virtual ~SlideBeams() = default;
  /// The nodes in the result are of no use to the caller. Throws OutOfMemory.
  virtual detail::BeamResult search(const State& state, const detail::BeamLimits& limits,
                                    const detail::Context& context) const = 0;
  /// Null unless it can aim at another goal with the same tables.
  virtual std::unique_ptr<SlideBeams> towards(const State& /*goal*/,
                                              const detail::Context& /*context*/) const {
    return nullptr;
  }
  virtual double node_nanoseconds() const = 0;
};

/// Null unless the board is a rectangle, with one hole and different pieces.
std::unique_ptr<SlideBeams> grid_beams(const Model& model, const SlideBoard& board,
                                       const detail::Context& context);

/// For any board, on each piece's own distance from home.
std::unique_ptr<SlideBeams> distance_beams(const Model& model, const SlideBoard& board,
                                           const detail::Context& context);

}  // namespace strata::puzzles
