#include "puzzles/bounds/bounds.hpp"

#include <cmath>

#include "engine/core/costs.hpp"
#include "puzzles/bounds/pancake_stack.hpp"
#include "puzzles/encoding/pieces/piece_space.hpp"
#include "puzzles/model/moves.hpp"

namespace strata::puzzles {
namespace {

/// A bound of a space of pieces, for the keys of its stickers.
class StickerBound final : public detail::Heuristic {
 public:
  StickerBound(const PieceSpace& pieces, std::unique_ptr<Heuristic> inner)
      : pieces_(pieces), inner_(std::move(inner)) {}

  std::uint32_t start(const Word* state, std::byte* node) const override {
    const Word* key = pieces_.pieces_of(state);
    return key != nullptr ? inner_->start(key, node) : detail::kOutside;
  }

  std::size_t node_bytes() const override { return inner_->node_bytes(); }
  std::uint32_t limit_step() const override { return inner_->limit_step(); }
  std::size_t children_at_once() const override { return inner_->children_at_once(); }
  void expand(const std::byte* parents, std::size_t count, std::uint32_t left,
              detail::NodeList& children) const override {
    inner_->expand(parents, count, left, children);
  }

 private:
  const PieceSpace& pieces_;
  std::unique_ptr<Heuristic> inner_;
};

HeuristicOffers for_stickers(const PieceSpace& pieces, HeuristicOffers offers) {
  for (detail::HeuristicOffer& offer : offers) {
    offer.build = [&pieces, build = offer.build](const detail::Context& context) {
      return std::make_unique<StickerBound>(pieces, build(context));
    };
    if (!offer.list_more) continue;
    offer.list_more = [&pieces, list = offer.list_more](const detail::Stop& stop) {
      return for_stickers(pieces, list(stop));
    };
  }
  return offers;
}

}  // namespace

std::shared_ptr<const Model> inward_model(const ModelSpace& space) {
  auto model = std::make_shared<Model>(space.model());
  model->goal = space.root_state();
  model->cases_are_targets = false;
  if (space.outward() == Direction::forward) {
    for (Move& move : model->moves) move = inverse(*model, move);
  }
  return model;
}

HeuristicOffers offer_bounds(const ModelSpace& space, const detail::TableCache& cache,
                             double room) {
  if (const PieceSpace* pieces = space.pieces()) {
    return for_stickers(*pieces, offer_bounds(pieces->space(), cache, room));
  }
  const std::shared_ptr<const Model> model = inward_model(space);
  const bool has_one_goal = model->goals.empty();
  HeuristicOffers offers =
      has_one_goal ? offer_gap_bound(model) : offer_nearest_goal(model, cache, room, space.stop());
  if (offers.empty() && has_one_goal) offers = offer_reversal_bound(model);
  if (offers.empty() && has_one_goal) offers = offer_sliding_patterns(model, cache, room);
  if (offers.empty() && has_one_goal)
    offers = offer_twisty_patterns(model, cache, room, space.stop());
  if (offers.empty()) offers = offer_projection_patterns(model, cache, room);
  return offers;
}

double nanoseconds_to_offer_bounds(const Model& model) {
  if (!moves_are_always_legal(model)) return 0;
  if (model.goals.empty() && is_row_of_different_pieces(model)) {
    const auto row = std::make_shared<const Model>(model);
    if (!offer_gap_bound(row).empty() || !offer_reversal_bound(row).empty()) return 0;
  }
  std::size_t stickers = 0;
  for (const PieceSet& set : model.sets) stickers += set.slots * set.twists;
  return detail::costs::kChoosingPatterns *
         std::sqrt(static_cast<double>(stickers * model.moves.size()));
}

}  // namespace strata::puzzles
