// The terms that add up to the score of a rectangle with one hole and different pieces.
// docs/beams-and-phases.md explains them. A piece is known by its home cell, and its offset is the
// vector from there to its present cell.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "puzzles/short/sliding/rectangle.hpp"

namespace strata::puzzles {

using GridWeights = std::span<const std::int16_t>;

/// Those that `strata_fit_grid` wrote.
GridWeights fitted_grid_weights();
std::size_t grid_weight_count();

/// A fixed part and a few weights. Weight 0 is always 0.
struct GridTerm {
  /// A score this much higher makes a state e times less likely to lead to the goal.
  static constexpr double kUnit = 128;

  std::int32_t cost(GridWeights values) const {
    std::int32_t sum = fixed;
    for (const std::uint16_t weight : weights) sum += values[weight];
    return sum;
  }

  std::int32_t fixed = 0;
  std::array<std::uint16_t, 4> weights{};
};

/// Pulls and links count a piece as no farther from home along an axis.
inline constexpr GridVector kMostOffset{4, 4};
/// Clamped to `kMostOffset`. The hole has none.
using GridOffset = std::optional<GridVector>;

/// Two pieces whose homes are a step apart, or whose present cells are.
struct GridLink {
  enum class Joins : std::uint8_t { homes, cells };

  /// Each is also a step when reversed.
  static constexpr std::array<GridVector, 8> kHomeSteps{
      {{1, 0}, {0, 1}, {2, 0}, {0, 2}, {3, 0}, {0, 3}, {1, 1}, {1, -1}}};
  static constexpr std::array<GridVector, 2> kCellSteps{{{1, 0}, {0, 1}}};

  /// Empty if the step leaves the board.
  static std::optional<GridLink> from(Rectangle shape, Joins joins, int cell, GridVector step);

  friend auto operator<=>(const GridLink&, const GridLink&) = default;

  Joins joins;
  GridVector step;
  /// Points at the walls that matter to the pair.
  GridVector walls;
};

/// Of one piece, or of the hole, in a cell.
GridTerm place_term(Rectangle shape, int hole_home, int piece, int cell);
/// Of a piece and the hole, if they are not neighbours.
GridTerm pull_term(Rectangle shape, GridOffset piece, GridVector to_hole);
GridTerm link_term(const GridLink& link, GridOffset first, GridOffset second);

/// Appends the terms of a board, but for some that `other` has too. Each lists the piece in each
/// cell. This is the plain definition of the score, which `GridScore` tabulates.
void list_differing_terms(Rectangle shape, int hole_home, std::span<const std::uint8_t> board,
                          std::span<const std::uint8_t> other, std::vector<GridTerm>& terms);

}  // namespace strata::puzzles
