#pragma once

#include <memory>
#include <vector>

#include "engine/solve/ida/heuristic.hpp"
#include "engine/solve/ida/table_cache.hpp"
#include "puzzles/model/model.hpp"

namespace strata::puzzles {

/// Heuristics for reaching the model's goal by its moves, from states packed by `KeyCodec(model)`.
/// Weakest first, none needing more than `room` bytes, and none if the model is not of this kind.
/// Quick: it builds nothing.
std::vector<detail::HeuristicOffer> offer_twisty_patterns(const std::shared_ptr<const Model>& model,
                                                          const detail::TableCache& cache,
                                                          double room);

}  // namespace strata::puzzles
