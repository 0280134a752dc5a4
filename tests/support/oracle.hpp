// The plainest searches that could work. Everything fast is checked against them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <queue>
#include <vector>

#include "puzzles/model/model.hpp"
#include "puzzles/model/moves.hpp"
#include "strata/detail/space.hpp"

namespace strata::testing {

struct OracleCensus {
  std::vector<std::uint64_t> layers;
  std::map<puzzles::State, std::uint32_t> depths;
};

/// Backward depths are the moves needed to reach a root, and forward ones to come from one.
inline OracleCensus oracle_census(const puzzles::Model& model, std::vector<puzzles::State> layer,
                                  detail::Direction outward, std::uint32_t max_depth = UINT32_MAX) {
  std::vector<puzzles::Move> moves = model.moves;
  if (outward == detail::Direction::backward) {
    for (puzzles::Move& move : moves) move = puzzles::inverse(model, move);
  }
  OracleCensus census;
  for (const puzzles::State& root : layer) census.depths[root] = 0;
  for (std::uint32_t depth = 0; !layer.empty(); ++depth) {
    census.layers.push_back(layer.size());
    if (depth == max_depth) break;
    std::vector<puzzles::State> next_layer;
    for (const puzzles::State& state : layer) {
      for (const puzzles::Move& move : moves) {
        if (!puzzles::is_legal(model, move, state)) continue;
        puzzles::State next = puzzles::apply(model, move, state);
        if (census.depths.emplace(next, depth + 1).second) next_layer.push_back(std::move(next));
      }
    }
    layer = std::move(next_layer);
  }
  return census;
}

inline OracleCensus oracle_census(const puzzles::Model& model, const puzzles::State& root,
                                  detail::Direction outward, std::uint32_t max_depth = UINT32_MAX) {
  return oracle_census(model, std::vector<puzzles::State>{root}, outward, max_depth);
}

/// The first shortest paths to the roots of a backward census, by every move that gets closer.
inline std::vector<std::vector<detail::MoveId>> oracle_paths(const puzzles::Model& model,
                                                             const OracleCensus& to_end,
                                                             const puzzles::State& from,
                                                             std::size_t most = SIZE_MAX) {
  const auto here = to_end.depths.find(from);
  if (here == to_end.depths.end()) return {};
  std::vector<std::vector<detail::MoveId>> paths(here->second == 0 ? 1 : 0);
  for (detail::MoveId id = 0; id < model.moves.size() && paths.size() < most; ++id) {
    if (!puzzles::is_legal(model, model.moves[id], from)) continue;
    const auto next = to_end.depths.find(puzzles::apply(model, model.moves[id], from));
    if (next == to_end.depths.end() || next->second + 1 != here->second) continue;
    for (auto& rest : oracle_paths(model, to_end, next->first, most - paths.size())) {
      rest.insert(rest.begin(), id);
      paths.push_back(std::move(rest));
    }
  }
  return paths;
}

/// The first shortest path in move order: a queue meets the paths in exactly that order.
inline std::optional<std::vector<detail::MoveId>> oracle_path(const puzzles::Model& model,
                                                              const puzzles::State& from,
                                                              const puzzles::State& to) {
  std::map<puzzles::State, std::vector<detail::MoveId>> paths{{from, {}}};
  std::queue<puzzles::State> waiting({from});
  for (; !waiting.empty(); waiting.pop()) {
    const puzzles::State& state = waiting.front();
    if (state == to) return paths[state];
    for (detail::MoveId id = 0; id < model.moves.size(); ++id) {
      if (!puzzles::is_legal(model, model.moves[id], state)) continue;
      const auto [next, is_new] =
          paths.try_emplace(puzzles::apply(model, model.moves[id], state), paths[state]);
      if (!is_new) continue;
      next->second.push_back(id);
      waiting.push(next->first);
    }
  }
  return std::nullopt;
}

}  // namespace strata::testing
