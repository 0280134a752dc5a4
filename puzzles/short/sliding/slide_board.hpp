// A board of any size on which every move is a slide, as a graph of its cells.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engine/search/answers.hpp"
#include "puzzles/model/model.hpp"

namespace strata::puzzles {

class SlideBoard {
 public:
  /// A piece goes from one cell into a hole in another.
  struct Slide {
    Slot from;
    Slot to;
    detail::MoveId move;
  };

  /// Every move of the model must be a slide.
  explicit SlideBoard(const Model& model);

  std::size_t cells() const { return first_.size() - 1; }
  const Slide& slide_of(detail::MoveId move) const { return by_move_[move]; }
  /// One for each cell that a piece can come from.
  std::span<const Slide> slides_into(std::size_t cell) const {
    return {by_cell_.data() + first_[cell], by_cell_.data() + first_[cell + 1]};
  }
  std::size_t most_slides_into_a_cell() const { return most_slides_; }

  /// For each cell, the slides that take a lone piece from it to the nearest of `targets`. It is
  /// `cells()` where there is no way.
  std::vector<std::uint32_t> distances_to(std::span<const Slot> targets) const;

  /// What the cells hold after the moves, which must be legal.
  template <class Content>
  std::vector<Content> after(std::vector<Content> cells, const detail::Path& moves) const {
    for (const detail::MoveId move : moves)
      std::swap(cells[by_move_[move].from], cells[by_move_[move].to]);
    return cells;
  }

  /// The way back. Each of the slides must work both ways.
  detail::Path reversed(const detail::Path& path) const;

  /// Appends moves to a path, but cancels each that undoes the one before it.
  void extend(detail::Path& path, const detail::Path& moves) const;

 private:
  std::vector<Slide> by_move_;
  std::vector<Slide> by_cell_;
  std::vector<std::uint32_t> first_;
  std::size_t most_slides_ = 0;
};

}  // namespace strata::puzzles
