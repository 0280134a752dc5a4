// Reads answers off a map round the root.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/core/context.hpp"
#include "engine/search/answers.hpp"
#include "engine/tables/depth_map.hpp"

namespace strata::detail {

class WalkedLayer;

/// The map decides every case: one that is outside it has no path within the limit.
inline bool is_final(const Extent& extent, const Question& question) {
  return extent.complete || (question.max_depth && extent.radius >= *question.max_depth);
}

/// Replaces `answers`. A case outside the map gets `Question::no_path`. Only a case's DAG counts
/// against the time limit, since a walk is quick.
void look_up(const Space& space, const DepthMap& map, const Question& question,
             std::span<const Word> cases, Answers& answers, const Context& context,
             const WalkedLayer* walked = nullptr);

/// Walks to the centre of a map, always by the first move that gets one step closer. All the
/// states walk side by side, so that their cache misses overlap. `depths` holds what the map says
/// of each, or one more than its radius, and is left holding the exact depths. Appends the moves of
/// one walk after another to `moves`, if that is given.
void walk_to_centre(const Graph& graph, const DepthMap& map, Direction inward,
                    std::span<const Word> states, std::span<std::uint32_t> depths,
                    std::vector<MoveId>* moves);

/// The same, but it looks the states up itself. `walked` is a layer of the map, or null.
void look_up_and_walk(const Graph& graph, const DepthMap& map, Direction inward,
                      std::span<const Word> states, std::span<std::uint32_t> depths,
                      std::vector<MoveId>* moves, const WalkedLayer* walked);

/// Enough to hide a cache miss, and few enough that their neighbours stay in the cache.
std::size_t walkers_at_once(const Graph& graph);

/// The map can move an index without going through its state.
bool walks_among_indices(const DepthMap& map);

/// What a walk knows the states by: their indices if it walks among those, or else themselves.
std::vector<Word> walk_keys(const Graph& graph, const DepthMap& map, std::span<const Word> states);

/// A path that a search has found cannot be followed. Only a faulty puzzle does that.
[[noreturn]] void throw_broken_path();

}  // namespace strata::detail
