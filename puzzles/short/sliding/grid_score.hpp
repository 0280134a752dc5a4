// The links and pulls of a rectangle as tables, which serve for any goal.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/core/memory.hpp"
#include "puzzles/short/sliding/grid_terms.hpp"

namespace strata::puzzles {

struct GridScore {
  /// Keeps a reference to the weights. Throws OutOfMemory.
  GridScore(const SlideBoard& board, Rectangle its_shape, GridWeights its_weights,
            detail::MemoryBudget& memory);

  static constexpr std::size_t kSides = 4;
  /// A number for each side of the hole.
  using BySide [[gnu::vector_size(kSides * sizeof(std::int16_t))]] = std::int16_t;

  /// One end of a link. Where the board has none, its table is all zeros.
  struct Link {
    /// Where its table starts in `link_costs`.
    std::uint32_t table = 0;
    /// The home or the cell at its other end.
    std::uint8_t other = 0;
  };

  /// A slide, with the links of its two cells.
  struct Slide {
    detail::MoveId move = 0;
    std::uint8_t from = 0;
    std::uint8_t to = 0;
    std::uint8_t side = 0;
    /// From the piece's cell to the hole's.
    std::uint32_t own_table = 0;
    std::array<Link, kSides - 1> round_from;
    std::array<Link, kSides - 1> round_to;
  };

  struct Square {
    /// Those into it. The first `count` are real.
    std::array<Slide, kSides> slides;
    std::uint32_t count = 0;
    /// The row of `pull_changes` for a piece and the hole starts at the hole's `pull_row`, plus
    /// `middle_pull_row`, less the piece's.
    std::int32_t pull_row = 0;
    /// Of the piece that belongs here.
    std::array<Link, 2 * GridLink::kHomeSteps.size()> partners;
  };

  /// An offset as a number below `codes`. The hole's is 0.
  std::uint8_t code_of(GridVector offset) const;

  Rectangle shape;
  GridWeights weights;
  GridVector reach;
  std::size_t codes;
  std::vector<Square> squares;
  /// Tables by the code at a link's own end, and then by that at its other.
  detail::Buffer<std::int16_t> link_costs;
  /// By the vector from a piece to the hole and then by its code: how its pull changes if the hole
  /// steps to each side.
  detail::Buffer<BySide> pull_changes;
  std::int32_t middle_pull_row = 0;
};

}  // namespace strata::puzzles
