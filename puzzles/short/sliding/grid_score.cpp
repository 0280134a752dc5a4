#include "puzzles/short/sliding/grid_score.hpp"

#include <algorithm>
#include <map>
#include <optional>

namespace strata::puzzles {
namespace {

constexpr std::array<GridVector, GridScore::kSides> kSideSteps{{{0, -1}, {-1, 0}, {1, 0}, {0, 1}}};

/// In reading order.
std::vector<GridVector> vectors_within(GridVector reach) {
  std::vector<GridVector> vectors;
  for (int y = -reach.y; y <= reach.y; ++y) {
    for (int x = -reach.x; x <= reach.x; ++x) vectors.push_back({x, y});
  }
  return vectors;
}

class GridTabulator {
 public:
  explicit GridTabulator(const GridScore& score) : score_(score), shape_(score.shape) {
    for (const GridVector offset : vectors_within(score.reach)) offsets_.emplace_back(offset);
  }

  GridScore::Square square(const SlideBoard& board, int cell) {
    const GridVector here = shape_.at(cell);
    GridScore::Square square;
    for (const SlideBoard::Slide each : board.slides_into(cell))
      square.slides[square.count++] = slide(each);
    square.pull_row =
        (here.y * (2 * shape_.columns - 1) + here.x) * static_cast<std::int32_t>(score_.codes);
    for (std::size_t next = 0; const GridVector step : GridLink::kHomeSteps) {
      square.partners[next++] = link(GridLink::Joins::homes, cell, step);
      square.partners[next++] = link(GridLink::Joins::homes, cell, -step);
    }
    return square;
  }

  /// Of the links of the squares so far.
  detail::Buffer<std::int16_t> link_costs(detail::MemoryBudget& memory) const {
    detail::Buffer<std::int16_t> costs(memory, next_table());
    for (const auto& [kind, table] : tables_) {
      std::size_t at = table;
      for (const GridOffset own : offsets_) {
        for (const GridOffset other : offsets_)
          costs[at++] = static_cast<std::int16_t>(link_term(kind, own, other).cost(score_.weights));
      }
    }
    return costs;
  }

  detail::Buffer<GridScore::BySide> pull_changes(detail::MemoryBudget& memory) const {
    const std::vector<GridVector> ways = vectors_within({shape_.columns - 1, shape_.rows - 1});
    detail::Buffer<GridScore::BySide> changes(memory, ways.size() * score_.codes);
    for (std::size_t i = 0; i < changes.size(); ++i) {
      const auto pull = [&](GridVector step) {
        return pull_term(shape_, offsets_[i % score_.codes], ways[i / score_.codes] + step)
            .cost(score_.weights);
      };
      const std::int32_t before = pull({0, 0});
      for (std::size_t side = 0; side < GridScore::kSides; ++side)
        changes[i][side] = static_cast<std::int16_t>(pull(kSideSteps[side]) - before);
    }
    return changes;
  }

 private:
  /// The table of zeros comes first.
  std::uint32_t next_table() const {
    return static_cast<std::uint32_t>((tables_.size() + 1) * score_.codes * score_.codes);
  }

  GridScore::Link link(GridLink::Joins joins, int cell, GridVector step) {
    const std::optional<GridLink> kind = GridLink::from(shape_, joins, cell, step);
    if (!kind) return {};
    return {tables_.emplace(*kind, next_table()).first->second,
            static_cast<std::uint8_t>(shape_.cell_at(shape_.at(cell) + step))};
  }

  GridScore::Slide slide(SlideBoard::Slide plain) {
    const GridVector step = shape_.at(plain.from) - shape_.at(plain.to);
    GridScore::Slide slide{
        .move = plain.move,
        .from = static_cast<std::uint8_t>(plain.from),
        .to = static_cast<std::uint8_t>(plain.to),
        .side = static_cast<std::uint8_t>(std::ranges::find(kSideSteps, step) - kSideSteps.begin()),
        .own_table = link(GridLink::Joins::cells, plain.from, -step).table};
    for (std::size_t next = 0; const GridVector side : kSideSteps) {
      if (side == -step) continue;
      slide.round_from[next] = link(GridLink::Joins::cells, plain.from, side);
      slide.round_to[next++] = link(GridLink::Joins::cells, plain.to, -side);
    }
    return slide;
  }

  const GridScore& score_;
  Rectangle shape_;
  /// By code.
  std::vector<GridOffset> offsets_{GridOffset()};
  std::map<GridLink, std::uint32_t> tables_;
};

}  // namespace

GridScore::GridScore(const SlideBoard& board, Rectangle its_shape, GridWeights its_weights,
                     detail::MemoryBudget& memory)
    : shape(its_shape),
      weights(its_weights),
      reach(GridVector{shape.columns - 1, shape.rows - 1}.clamped(kMostOffset)),
      codes(code_of(reach) + std::size_t{1}) {
  GridTabulator tabulator(*this);
  squares.reserve(board.cells());
  for (int cell = 0; cell < shape.cells(); ++cell) squares.push_back(tabulator.square(board, cell));
  link_costs = tabulator.link_costs(memory);
  pull_changes = tabulator.pull_changes(memory);
  middle_pull_row = squares.back().pull_row;
}

std::uint8_t GridScore::code_of(GridVector offset) const {
  const GridVector from_corner = offset.clamped(reach) + reach;
  return static_cast<std::uint8_t>(1 + from_corner.y * (2 * reach.x + 1) + from_corner.x);
}

}  // namespace strata::puzzles
