// Looks states up in a ball, straight from the places of their pieces.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "puzzles/bounds/twisty/ball/image_hashes.hpp"
#include "puzzles/bounds/twisty/ball/pattern_ball.hpp"
#include "puzzles/bounds/twisty/view.hpp"

namespace strata::puzzles {

/// The hashes of a state's row and of its column.
using AxisHashes = std::array<std::uint64_t, 2>;

struct BallView : View {
  /// Keeps a reference to the ball.
  BallView(const StickerPuzzle& puzzle, const BallPattern& pattern, const PatternBall& of,
           const Symmetry& symmetry, bool inverts);

  const PatternBall* ball;
  PieceTerms<ImageHashes> tile_terms;
  PieceTerms<AxisHashes> axis_terms;
};

/// Some of a list of states, each of which is `slots` places.
struct ChosenStates {
  const Place* places;
  std::size_t slots;
  std::span<const std::uint32_t> numbers;
};

/// Sets `outside[number]` for each state: 1 if the view lies beyond the layout's radius, or else 0.
using BallKernel = void (*)(const BallView& view, BallLayout layout, const ChosenStates& states,
                            std::uint8_t* outside);
BallKernel ball_kernel();

}  // namespace strata::puzzles
