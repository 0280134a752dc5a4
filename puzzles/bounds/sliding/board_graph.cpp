#include "puzzles/bounds/sliding/board_graph.hpp"

#include <algorithm>
#include <bit>

#include "engine/core/context.hpp"
#include "engine/core/levels.hpp"
#include "puzzles/group/random.hpp"
#include "puzzles/model/moves.hpp"

namespace strata::puzzles {
namespace {

CellSet next_to(const BoardGraph& board, CellSet cells) {
  CellSet next = 0;
  detail::for_each_bit(cells, 0, [&](std::size_t cell) { next |= board.neighbours[cell]; });
  return next;
}

/// Climbs hills by swapping pieces between patterns. Its scores are integers, so that every CPU
/// makes the same choice.
class Partitioner {
 public:
  Partitioner(const BoardGraph& board, CellSet pieces, std::span<const Slot> mirror)
      : mirror_(mirror), patterns_(board.cells()) {
    // A pair weighs the inverse square of its distance, in whole numbers. Far pairs seldom collide.
    constexpr int kClosest = 144;
    constexpr int kFurthest = 3;
    detail::for_each_bit(pieces, 0, [&](std::size_t cell) { cells_.push_back(cell); });
    for (const std::size_t a : cells_) {
      for (const std::size_t b : cells_) {
        // The hole's last moves make neighbours of the pieces round it.
        const int round_hole = board.distances[a][board.hole] + board.distances[b][board.hole] - 1;
        const int apart = std::min<int>(board.distances[a][b], round_hole);
        if (a < b && apart <= kFurthest) pairs_.push_back({a, b, kClosest / (apart * apart)});
      }
    }
  }

  /// Climbs from a shuffle of the pieces, or with seed 0 from their order on the board.
  Partition split(std::size_t size, std::size_t seed) {
    Random random(seed, 0);
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      patterns_[cells_[i]] = i / size;
      if (seed > 0) std::swap(patterns_[cells_[i]], patterns_[cells_[random.below(i + 1)]]);
    }
    Partition found{std::vector<CellSet>(detail::divide_up(cells_.size(), size)), climb()};
    for (const std::size_t cell : cells_) found.patterns[patterns_[cell]] |= cell_bit(cell);
    return found;
  }

 private:
  struct ClosePair {
    std::size_t a;
    std::size_t b;
    int weight;
  };

  int score() const {
    // A pair that both views keep together counts a little less than two that one view does.
    constexpr int kWeightInView = 4;
    int sum = 0;
    for (const auto [a, b, weight] : pairs_) {
      const int plain = patterns_[a] == patterns_[b] ? 1 : 0;
      const int mirrored = patterns_[mirror_[a]] == patterns_[mirror_[b]] ? 1 : 0;
      sum += weight * (kWeightInView * (plain + mirrored) - plain * mirrored);
    }
    return sum;
  }

  int climb() {
    int now = score();
    for (int before = -1; now > before;) {
      before = now;
      for (const std::size_t a : cells_) {
        for (const std::size_t b : cells_) {
          if (patterns_[a] >= patterns_[b]) continue;
          std::swap(patterns_[a], patterns_[b]);
          const int swapped = score();
          if (swapped <= now) std::swap(patterns_[a], patterns_[b]);
          now = std::max(now, swapped);
        }
      }
    }
    return now;
  }

  std::span<const Slot> mirror_;
  std::vector<std::size_t> cells_;
  std::vector<ClosePair> pairs_;
  /// The pattern of each cell's piece.
  std::vector<std::size_t> patterns_;
};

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

Partition partition_cells(const BoardGraph& board, CellSet pieces, std::size_t size,
                          std::span<const Slot> mirror) {
  // Larger patterns have dearer tables, which repay more restarts.
  constexpr std::size_t kEffortPerClimb = 512;
  const std::size_t climbs = 1 + size * size * size * std::popcount(pieces) / kEffortPerClimb;
  const Partitioner start(board, pieces, mirror);
  const auto climb = [&](std::size_t seed) { return Partitioner(start).split(size, seed); };
  return std::ranges::max(detail::map_steps(climbs, 1, {}, climb), {}, &Partition::score);
}

}  // namespace strata::puzzles
