// Lower bounds on a model's distances, for IDA*. Each kind is offered where the moves allow it,
// never by the puzzle's name. docs/pattern-tables.md teaches them.
#pragma once

#include <memory>
#include <vector>

#include "engine/core/stop.hpp"
#include "engine/search/heuristic.hpp"
#include "engine/tables/table_cache.hpp"
#include "puzzles/encoding/model_space.hpp"

namespace strata::puzzles {

/// The model whose moves lead inward, to the space's root.
std::shared_ptr<const Model> inward_model(const ModelSpace& space);

using HeuristicOffers = std::vector<detail::HeuristicOffer>;

/// Those of the best kind that the space has. There is always one. They may refer to the space.
HeuristicOffers offer_bounds(const ModelSpace& space, const detail::TableCache& cache, double room);
/// A guess at how long `offer_bounds` takes. Only choosing twisty patterns counts.
double nanoseconds_to_offer_bounds(const Model& model);

// Each kind is weakest first. It is for reaching the model's goal by its moves, from states that
// its KeyCodec has packed, and is empty for a model that it does not fit.

/// For moves that each reverse the top of a stack.
HeuristicOffers offer_gap_bound(const std::shared_ptr<const Model>& model);

/// For moves that each reverse a run of a row, if most runs have one.
HeuristicOffers offer_reversal_bound(const std::shared_ptr<const Model>& model);

/// For one hole that slides both ways on a small bipartite board.
HeuristicOffers offer_sliding_patterns(const std::shared_ptr<const Model>& model,
                                       const detail::TableCache& cache, double room);

/// For moves that are always legal.
HeuristicOffers offer_twisty_patterns(const std::shared_ptr<const Model>& model,
                                      const detail::TableCache& cache, double room,
                                      const detail::Stop& stop = {});

/// For a few goals: the least of each one's own bound.
HeuristicOffers offer_nearest_goal(const std::shared_ptr<const Model>& model,
                                   const detail::TableCache& cache, double room,
                                   const detail::Stop& stop = {});

/// For any model, goal sets included.
HeuristicOffers offer_projection_patterns(const std::shared_ptr<const Model>& model,
                                          const detail::TableCache& cache, double room);

}  // namespace strata::puzzles
