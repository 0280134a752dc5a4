// Beams on a rectangle, with the fitted score.
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "puzzles/short/sliding/grid_guide.hpp"
#include "puzzles/short/sliding/slide_beams.hpp"

namespace strata::puzzles {
namespace {

class GridBeams final : public SlideBeams {
 public:
  GridBeams(const Model& model, const SlideBoard& board, std::shared_ptr<const GridScore> score,
            const State& goal, const detail::Context& context)
      : model_(model),
        board_(board),
        score_(std::move(score)),
        homes_(homes_in(goal)),
        guide_(board, *score_, homes_[*model.hole], context.memory) {}

  detail::BeamResult search(const State& state, const detail::BeamLimits& limits,
                            const detail::Context& context) const override {
    std::vector<std::uint8_t> pieces(state.size());
    for (std::size_t cell = 0; cell < state.size(); ++cell)
      pieces[cell] = homes_[state[cell].label];
    const detail::BeamStart start = guide_.start_at(pieces);
    return detail::beam_search(guide_, {&start, 1}, limits, context);
  }

  std::unique_ptr<SlideBeams> towards(const State& goal,
                                      const detail::Context& context) const override {
    return std::make_unique<GridBeams>(model_, board_, score_, goal, context);
  }

  double node_nanoseconds() const override {
    constexpr double kFixedNanoseconds = 125;
    constexpr double kCellNanoseconds = 1;
    return kFixedNanoseconds + kCellNanoseconds * static_cast<double>(board_.cells());
  }

 private:
  std::vector<std::uint8_t> homes_in(const State& goal) const {
    std::vector<std::uint8_t> homes(model_.labels.size());
    for (std::size_t cell = 0; cell < goal.size(); ++cell)
      homes[goal[cell].label] = static_cast<std::uint8_t>(cell);
    return homes;
  }

  const Model& model_;
  const SlideBoard& board_;
  std::shared_ptr<const GridScore> score_;
  /// By label.
  std::vector<std::uint8_t> homes_;
  GridGuide guide_;
};

}  // namespace

std::unique_ptr<SlideBeams> grid_beams(const Model& model, const SlideBoard& board,
                                       const detail::Context& context) {
  const std::optional<Rectangle> shape = Rectangle::of(board);
  if (!shape || !pieces_all_differ(model, model.goal)) return nullptr;
  return std::make_unique<GridBeams>(
      model, board,
      std::make_shared<GridScore>(board, *shape, fitted_grid_weights(), context.memory), model.goal,
      context);
}

}  // namespace strata::puzzles
