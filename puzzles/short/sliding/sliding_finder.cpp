// Short paths on a sliding board: a beam on the pieces' distances from home, which is finished
// cell by cell if it stalls.
#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "puzzles/encoding/key_codec.hpp"
#include "puzzles/short/finders.hpp"
#include "puzzles/short/sliding/placing.hpp"

namespace strata::puzzles {
namespace {

class SlidingFinder final : public detail::PathFinder {
 public:
  SlidingFinder(std::shared_ptr<const Model> model, const detail::Context& context)
      : model_(std::move(model)),
        codec_(*model_),
        board_(*model_),
        placer_(*model_, board_, context),
        costs_{{context.memory, (model_->labels.size() + 1) * board_.cells()}} {
    const std::size_t cells = board_.cells();
    std::vector<std::vector<Slot>> homes(model_->labels.size());
    for (Slot cell = 0; cell < cells; ++cell) homes[model_->goal[cell].label].push_back(cell);
    holes_ = homes[*model_->hole].size();
    const auto to_holes = board_.distances_to(homes[*model_->hole]);
    const double farthest = std::ranges::max(to_holes);
    for (LabelId label = 0; label < homes.size(); ++label) {
      if (label == model_->hole || homes[label].empty()) continue;
      const auto distances = board_.distances_to(homes[label]);
      const double weight = 16 * (1 + to_holes[homes[label][0]] / farthest);
      for (Slot cell = 0; cell < cells; ++cell)
        costs_.table[(label + 1) * cells + cell] =
            static_cast<std::uint32_t>(weight * std::pow(std::min(distances[cell], 200U), 1.6));
    }
  }

  std::optional<detail::Path> find(const Word* key, const detail::PathRequest& request,
                                   const detail::Context& context) const override {
    constexpr std::size_t kFirstSlideWidth = 128;
    const State state = codec_.unpack(key);
    std::vector<PieceKind> kinds;
    for (const Cell cell : state)
      kinds.push_back(cell.label == model_->hole ? kHoleKind
                                                 : static_cast<PieceKind>(cell.label + 1));
    const auto attempt = [&](std::size_t width, std::uint32_t to_beat) {
      detail::BeamResult done = slide_beam(board_, costs_, kinds, {width, 64, to_beat}, context);
      detail::BeamAttempt result{.nanoseconds =
                                     done.nodes * slide_node_nanoseconds(board_, holes_)};
      if (!done.goals.empty()) {
        result.path = std::move(done.goals[0].moves);
      } else if (done.nearest) {
        detail::Path path = std::move(done.nearest->moves);
        const detail::Path rest = placer_.place(board_.after(state, path), context);
        path.insert(path.end(), rest.begin(), rest.end());
        if (board_.after(state, path) == model_->goal) result.path = std::move(path);
      }
      return result;
    };
    return detail::search_ever_wider(request, kFirstSlideWidth, attempt);
  }

 private:
  std::shared_ptr<const Model> model_;
  KeyCodec codec_;
  SlideBoard board_;
  CellPlacer placer_;
  SlideCosts costs_;
  std::size_t holes_ = 0;
};

}  // namespace

Finder sliding_finder(const std::shared_ptr<const Model>& model, const detail::Context& context) {
  if (!model->hole || !has_only_slides(*model) || !model->bans.empty() || !model->goals.empty())
    return nullptr;
  return std::make_shared<SlidingFinder>(model, context);
}

}  // namespace strata::puzzles
