#include "puzzles/bounds/reversal_row.hpp"

#include "puzzles/model/moves.hpp"

namespace strata::puzzles {

std::optional<ReversalRow> ReversalRow::of(const Model& model) {
  if (model.slots() + 2 > BreakpointGraph::kMostPieces || !is_row_of_different_pieces(model))
    return std::nullopt;
  ReversalRow row{model.slots() + 2, model.sets[0].twists - 1};
  for (const MoveId id : distinct_moves(model)) {
    const Move& move = model.moves[id];
    const auto is_still = [&](std::size_t slot) {
      return move.takes[slot] == slot && move.twists[slot] == 0;
    };
    std::size_t begin = 0;
    std::size_t end = model.slots();
    while (is_still(begin)) ++begin;
    while (is_still(end - 1)) --end;
    for (std::size_t slot = begin; slot < end; ++slot) {
      if (move.takes[slot] != begin + end - 1 - slot || move.twists[slot] != row.turn)
        return std::nullopt;
    }
    row.reversals.push_back({begin + 1, end, id});
  }
  row.homes.resize(model.labels.size());
  for (std::size_t slot = 0; slot < model.slots(); ++slot)
    row.homes[model.goal[slot].label] = static_cast<Piece>(2 * (slot + 1) + model.goal[slot].twist);
  return row;
}

void ReversalRow::read(const KeyCodec& codec, const Word* state, Piece* row) const {
  *row++ = 0;
  for (const Field& field : codec.fields()) {
    const Cell cell = field.cell_in(state);
    *row++ = static_cast<Piece>(homes[cell.label] ^ cell.twist);
  }
  *row = static_cast<Piece>(2 * (length - 1));
}

void ReversalRow::reverse(const Piece* from, const Reversal& reversal, Piece* to) const {
  for (std::size_t place = reversal.first; place <= reversal.last; ++place)
    to[place] = static_cast<Piece>(from[reversal.first + reversal.last - place] ^ turn);
}

std::uint32_t ReversalRow::gaps(const Piece* row) const {
  std::uint32_t count = 0;
  for (std::size_t place = 1; place < length; ++place) count += gap(row[place - 1], row[place]);
  return count;
}

}  // namespace strata::puzzles
