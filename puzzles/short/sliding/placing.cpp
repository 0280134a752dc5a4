#include "puzzles/short/sliding/placing.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

namespace strata::puzzles {
namespace {

/// The pieces that have no cell yet are all alike and cost nothing, which keeps a search small.
constexpr PieceKind kLooseKind = 1;
constexpr PieceKind kind_bound_for(std::size_t cell) { return static_cast<PieceKind>(cell + 2); }

}  // namespace

CellPlacer::CellPlacer(const Model& model, const SlideBoard& board, const detail::Context& context)
    : model_(model),
      board_(board),
      costs_{{context.memory, kind_bound_for(board.cells()) * board.cells()}} {
  std::vector<Slot> holes;
  for (const Slot cell : ids_below(board.cells())) {
    context.throw_if_stopped();
    (model.goal[cell].label == model.hole ? holes : order_).push_back(cell);
    const std::vector<std::uint32_t> distances = board.distances_to({&cell, 1});
    std::ranges::copy(distances, &costs_.table[kind_bound_for(cell) * board.cells()]);
    for (const std::uint32_t each : distances) {
      if (each < board.cells()) diameter_ = std::max(diameter_, each);
    }
  }
  const std::vector<std::uint32_t> to_holes = board.distances_to(holes);
  std::ranges::sort(order_, std::greater{},
                    [&](Slot cell) { return std::pair(to_holes[cell], cell); });
}

std::uint32_t CellPlacer::distance(std::size_t from, std::size_t to) const {
  return costs_.table[kind_bound_for(to) * board_.cells() + from];
}

detail::Path CellPlacer::place(State state, const detail::Context& context) const {
  detail::Path path;
  std::size_t done = 0;
  while (done < order_.size() && place_next(done, state, path, context)) ++done;
  return path;
}

bool CellPlacer::place_next(std::size_t done, State& state, detail::Path& path,
                            const detail::Context& context) const {
  // A piece on open ground needs only a narrow beam. One for a corner must displace others.
  constexpr std::size_t kOpenWidth = 64;
  constexpr std::size_t kWidening = 4;
  constexpr std::size_t kMostWidth = 1 << 14;
  constexpr std::uint32_t kCornerPatience = 48;

  const Slot target = order_[done];
  if (state[target] == model_.goal[target]) return true;
  std::vector<PieceKind> kinds(board_.cells(), kLooseKind);
  for (std::size_t i = 0; i < done; ++i) kinds[order_[i]] = kind_bound_for(order_[i]);
  const auto nearest = [&](LabelId label, Slot to) {
    std::optional<Slot> best;
    for (const Slot cell : ids_below(board_.cells())) {
      if (kinds[cell] != kLooseKind || state[cell].label != label) continue;
      if (!best || distance(cell, to) < distance(*best, to)) best = cell;
    }
    return best;
  };
  const Slot piece = *nearest(model_.goal[target].label, target);
  kinds[piece] = kind_bound_for(target);

  for (std::size_t width = kOpenWidth; width <= kMostWidth; width *= kWidening) {
    // Some boards have corners that one hole alone cannot work, so each wider beam has one more.
    if (const auto hole = nearest(*model_.hole, piece)) kinds[*hole] = kHoleKind;
    const detail::BeamResult found =
        slide_beam(board_, costs_, kinds, {width, kCornerPatience + 2 * diameter_}, context);
    if (found.goals.empty()) continue;
    for (const detail::MoveId move : found.goals[0].moves) {
      // The beam takes the other holes for loose pieces, and sliding one of them is no move.
      const SlideBoard::Slide slide = board_.slide_of(move);
      if (state[slide.from].label != model_.hole) path.push_back(move);
      std::swap(state[slide.from], state[slide.to]);
    }
    return true;
  }
  return false;
}

}  // namespace strata::puzzles
