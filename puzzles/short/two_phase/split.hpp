// The subgroup that splits a puzzle into two phases, and the patterns whose tables search them.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/core/context.hpp"
#include "puzzles/bounds/move_pruning.hpp"
#include "puzzles/bounds/twisty/coordinate.hpp"
#include "puzzles/bounds/twisty/pattern_choice.hpp"
#include "puzzles/short/point_puzzle.hpp"

namespace strata::puzzles {

/// A puzzle with more of either is too large for two phases, or too slow to find out about.
inline constexpr std::size_t kMostTwoPhaseStickers = 160;
inline constexpr std::size_t kMostTwoPhaseMoves = 64;

/// A phase ends when its pattern looks solved.
struct PhasePlan {
  /// The puzzle, with only the moves that the phase may make.
  StickerPuzzle puzzle;
  MovePruning pruning;
  Pattern whole;
  /// Patterns that are quick to build, of some of the coordinates each, and the strongest first.
  std::vector<Pattern> parts;
};

struct Split {
  /// The first phase takes a state to the colours that the subgroup's moves leave alone.
  PhasePlan first;
  /// The second takes it on to the goal, by those moves.
  PhasePlan second;
  MoveList second_moves;
};

/// The most even split whose tables are small enough, if there is one.
std::optional<Split> find_split(const Model& model, const detail::Context& context);

}  // namespace strata::puzzles
