#include "puzzles/bounds/sliding/board_graph.hpp"

#include <algorithm>

#include "engine/core/levels.hpp"
#include "puzzles/model/moves.hpp"

namespace strata::puzzles {
namespace {

CellSet next_to(const BoardGraph& board, CellSet cells) {
  CellSet next = 0;
  detail::for_each_bit(cells, 0, [&](std::size_t cell) { next |= board.neighbours[cell]; });
  return next;
}

}  // namespace

std::optional<BoardGraph> BoardGraph::of(const Model& model) {
  const std::size_t cells = model.slots();
  if (cells > kMostCells || !has_slides(model) || !has_only_slides(model) || !model.bans.empty() ||
      count_labels(model, model.goal)[*model.hole] != 1 || longest_undo(model) != 1) {
    return std::nullopt;
  }
  BoardGraph board{std::vector<CellSet>(cells)};
  for (const Move& move : model.moves) {
    board.neighbours[*move.hole] |= cell_bit(move.takes[*move.hole]);
  }
  for (std::size_t from = 0; from < cells; ++from) {
    std::vector<std::uint8_t>& distances = board.distances.emplace_back(cells);
    CellSet reached = 0;
    std::uint8_t distance = 0;
    for (CellSet layer = cell_bit(from); layer != 0; ++distance) {
      detail::for_each_bit(layer, 0, [&](std::size_t cell) { distances[cell] = distance; });
      if ((next_to(board, layer) & layer) != 0) return std::nullopt;  // an odd cycle
      reached |= layer;
      layer = next_to(board, layer) & ~reached;
    }
    if (reached != cell_bit(cells) - 1) return std::nullopt;
  }
  board.hole = std::ranges::find(model.goal, model.hole, &Cell::label) - model.goal.begin();
  for (std::size_t cell = 0; cell < cells; ++cell) {
    board.odd |= CellSet{board.distances[board.hole][cell] & 1U} << cell;
  }
  return board;
}

CellSet BoardGraph::flood(CellSet from, CellSet open) const {
  for (CellSet layer = from; layer != 0; from |= layer)
    layer = next_to(*this, layer) & open & ~from;
  return from;
}

}  // namespace strata::puzzles
