#include "puzzles/short/sliding/rectangle.hpp"

#include <vector>

namespace strata::puzzles {
namespace {

bool has_rectangles_slides(const SlideBoard& board, int columns) {
  const auto cells = static_cast<int>(board.cells());
  for (int cell = 0; cell < cells; ++cell) {
    std::vector<Slot> beside;
    const auto add_if = [&](bool exists, int other) {
      if (exists) beside.push_back(static_cast<Slot>(other));
    };
    add_if(cell >= columns, cell - columns);
    add_if(cell % columns > 0, cell - 1);
    add_if((cell + 1) % columns > 0, cell + 1);
    add_if(cell + columns < cells, cell + columns);
    if (!std::ranges::equal(board.slides_into(cell), beside, {}, &SlideBoard::Slide::from))
      return false;
  }
  return true;
}

}  // namespace

std::optional<Rectangle> Rectangle::of(const SlideBoard& board) {
  const auto cells = static_cast<int>(board.cells());
  for (int columns = 2; columns <= kMostSide; ++columns) {
    const int rows = cells / columns;
    if (rows * columns == cells && rows > 1 && rows <= kMostSide &&
        has_rectangles_slides(board, columns)) {
      return Rectangle{rows, columns};
    }
  }
  return std::nullopt;
}

}  // namespace strata::puzzles
