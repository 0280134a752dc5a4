#include "puzzles/bounds/bounds.hpp"

#include "puzzles/encoding/model_space.hpp"
#include "puzzles/encoding/pieces/piece_space.hpp"
#include "puzzles/model/moves.hpp"

namespace strata::puzzles {
namespace {

/// The model whose moves lead inward, to the space's root.
std::shared_ptr<const Model> inward_model(const ModelSpace& space) {
  auto model = std::make_shared<Model>(space.model());
  model->goal = space.root_state();
  model->cases_are_targets = false;
  if (space.outward() == Direction::forward) {
    for (Move& move : model->moves) move = inverse(*model, move);
  }
  return model;
}

}  // namespace

/// Those of the best kind that the model has. There is always one.
HeuristicOffers ModelSpace::heuristics(const detail::TableCache& cache, double room) const {
  if (pieces() != nullptr) return pieces()->heuristics(cache, room);
  const std::shared_ptr<const Model> model = inward_model(*this);
  const bool has_one_goal = model->goals.empty();
  HeuristicOffers offers =
      has_one_goal ? offer_gap_bound(model) : offer_nearest_goal(model, cache, room, stop_);
  if (offers.empty() && has_one_goal) offers = offer_sliding_patterns(model, cache, room);
  if (offers.empty() && has_one_goal) offers = offer_twisty_patterns(model, cache, room, stop_);
  if (offers.empty()) offers = offer_projection_patterns(model, cache, room);
  return offers;
}

}  // namespace strata::puzzles
