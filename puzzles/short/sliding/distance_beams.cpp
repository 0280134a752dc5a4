// The score for any sliding board. A piece costs more than in proportion to its distance, so that
// none is left behind, and more if its home is far from the holes', so that they need not go back.
#include <algorithm>
#include <cmath>
#include <vector>

#include "puzzles/short/sliding/slide_beams.hpp"
#include "puzzles/short/sliding/slide_guide.hpp"

namespace strata::puzzles {
namespace {

class DistanceBeams final : public SlideBeams {
 public:
  DistanceBeams(const Model& model, const SlideBoard& board, const detail::Context& context)
      : model_(model),
        board_(board),
        costs_{{context.memory, (model.labels.size() + 1) * board.cells()}} {
    std::vector<std::vector<Slot>> homes(model.labels.size());
    for (const Slot cell : ids_below(board.cells())) homes[model.goal[cell].label].push_back(cell);
    holes_ = homes[*model.hole].size();
    std::vector<std::uint32_t> to_holes = board.distances_to(homes[*model.hole]);
    std::ranges::replace(to_holes, board.cells(), 0U);
    for (const LabelId label : ids_below(homes.size())) {
      context.throw_if_stopped();
      if (label != model.hole && !homes[label].empty()) add_costs(label, homes[label], to_holes);
    }
  }

  detail::BeamResult search(const State& state, const detail::BeamLimits& limits,
                            const detail::Context& context) const override {
    std::vector<PieceKind> kinds;
    for (const Cell cell : state) kinds.push_back(kind_of(cell.label));
    return slide_beam(board_, costs_, kinds, limits, context);
  }

  double node_nanoseconds() const override { return slide_node_nanoseconds(board_, holes_); }

 private:
  static constexpr double kStepCost = 16;
  /// How much more the pieces cost whose homes are farthest from the holes'.
  static constexpr double kFarShare = 1;
  /// In steps: what a home saves for each step farther from the holes'.
  static constexpr double kDepthShare = 0.25;
  /// No piece counts as farther, so that the sum of the costs fits a score.
  static constexpr std::uint32_t kFarthestCounted = 255;

  PieceKind kind_of(LabelId label) const {
    return label == model_.hole ? kHoleKind : static_cast<PieceKind>(label + 1);
  }

  /// Identical pieces would stop at the near edge of their homes and block the rest. So a home is
  /// the cheaper, the farther it is from the holes', and any other cell is dearer than them all.
  void add_costs(LabelId label, std::span<const Slot> homes,
                 std::span<const std::uint32_t> to_holes) {
    const std::vector<std::uint32_t> distances = board_.distances_to(homes);
    const auto to_hole = [&](Slot cell) { return to_holes[cell]; };
    const auto [near, far] = std::ranges::minmax(homes, {}, to_hole);
    const double weight =
        kStepCost * (1 + kFarShare * to_holes[far] / std::max(1U, std::ranges::max(to_holes)));
    for (const Slot cell : ids_below(board_.cells())) {
      const double steps = std::min(distances[cell], kFarthestCounted);
      const double depth =
          std::min(kFarthestCounted, to_holes[far] - to_holes[steps == 0 ? cell : near]);
      const auto cost =
          static_cast<std::uint32_t>(weight * (steps * std::sqrt(steps) + kDepthShare * depth));
      costs_.table[kind_of(label) * board_.cells() + cell] = cost;
      if (steps == 0) costs_.least += cost;
    }
  }

  const Model& model_;
  const SlideBoard& board_;
  SlideCosts costs_;
  std::size_t holes_ = 0;
};

}  // namespace

std::unique_ptr<SlideBeams> distance_beams(const Model& model, const SlideBoard& board,
                                           const detail::Context& context) {
  return std::make_unique<DistanceBeams>(model, board, context);
}

}  // namespace strata::puzzles
