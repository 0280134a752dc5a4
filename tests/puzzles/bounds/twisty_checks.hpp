// Small twisty puzzles, and plain searches to test their tables against.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "puzzles/bounds/twisty/features.hpp"
#include "puzzles/bounds/twisty/pattern_heuristic.hpp"
#include "puzzles/builtin/families.hpp"
#include "puzzles/encoding/key_codec.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/random_model.hpp"

namespace strata::puzzles::twisty_checks {

using Depths = std::map<State, std::uint32_t>;

/// Adds the moves as they look in a mirror that reverses each set and its twists.
inline Model with_mirror_images(Model model) {
  for (const Move& move : std::vector(model.moves)) {
    Move& image = model.moves.emplace_back(move);
    for (const PieceSet& set : model.sets) {
      const std::size_t ends = 2 * set.first_slot + set.slots - 1;
      for (std::size_t slot = set.first_slot; slot < set.first_slot + set.slots; ++slot) {
        image.takes[ends - slot] = static_cast<Slot>(ends - move.takes[slot]);
        image.twists[ends - slot] =
            static_cast<std::uint8_t>((set.twists - move.twists[slot]) % set.twists);
      }
    }
  }
  return model;
}

inline constexpr std::uint64_t kTwistyShapes = 16;

inline Model twisty_model(std::uint64_t seed) {
  testing::ModelMaker make(seed);
  const Metric metric = seed / kTwistyShapes % 2 == 0 ? Metric::half : Metric::quarter;
  switch (seed % kTwistyShapes) {
    case 8:
      return built_in("cube333", {.metric = metric, .only = {"U", "D", "R2"}});
    case 9:
      return built_in("cube222", {.metric = metric, .only = {"U", "R2"}});
    case 10:
      return built_in(metric == Metric::half ? "lrx:6" : "lx:6");
    case 11: {
      Model model = built_in(metric == Metric::half ? "transpositions:5" : "coxeter:6");
      // More moves than a mask has bits.
      if (metric == Metric::half) model.moves.insert(model.moves.begin(), 60, Move(model.moves[0]));
      return model;
    }
    case 12:
      return with_mirror_images(make.set("123", 6).turns(1).model());
    case 13:
      return with_mirror_images(make.set("123", 3).set("aabb").turns(1).model());
    case 14:
      return with_mirror_images(make.set("aaaa", 4).set("123").turns(1).model());
    case 15: {
      Model model = make.set("1123", 4).turns(2).model();
      Random random(seed, 2);
      model.goal = testing::random_arrangement(model, random);
      return model;
    }
    default:
      return testing::random_model(seed);
  }
}

/// The whole space, or a ball round the goal if that is large.
inline Depths depths_of(const Model& model) {
  const std::uint32_t most = model.slots() < 12 ? UINT32_MAX : 5;
  return testing::oracle_census(model, model.goal, Direction::backward, most).depths;
}

inline Pattern random_pattern(const StickerPuzzle& puzzle, Random& random) {
  const std::vector<Colouring> features = list_features(puzzle);
  Pattern pattern{.colouring = puzzle.blank, .entry_bits = random.below(2) == 0 ? 4U : 8U};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    Colouring& coordinate = pattern.coordinates[axis] = puzzle.blank;
    for (std::size_t tries = 1 + random.below(2); tries > 0 && !features.empty(); --tries) {
      // The early features are the more symmetric.
      const Colouring& feature = features[random.below(1 + random.below(features.size()))];
      if (puzzle.arrangements(refined(coordinate, feature)) > (axis == 2 ? 600 : 100)) continue;
      coordinate = refined(coordinate, feature);
    }
    pattern.sizes[axis] = puzzle.arrangements(coordinate);
    pattern.colouring = refined(pattern.colouring, coordinate);
  }
  pattern.states = puzzle.arrangements(pattern.colouring);
  for (std::size_t i = 0; i < puzzle.symmetries.size() && pattern.symmetries.size() < 8; ++i) {
    const auto kept = [&](const Colouring& each) { return preserves(puzzle.symmetries[i], each); };
    if (std::ranges::all_of(pattern.coordinates, kept)) pattern.symmetries.push_back(i);
  }
  return pattern;
}

/// The first path of this length that the heuristic lets through.
inline std::optional<std::vector<MoveId>> first_path_through(const detail::Heuristic& heuristic,
                                                             const std::byte* node,
                                                             std::uint32_t length) {
  if (length == 0) return std::vector<MoveId>{};
  detail::NodeList children(heuristic.node_bytes());
  heuristic.expand(node, 1, length - 1, children);
  for (std::size_t i = 0; i < children.size(); ++i) {
    auto path = first_path_through(heuristic, children.node(i), length - 1);
    if (!path) continue;
    path->insert(path->begin(), children.branches()[i].move);
    return path;
  }
  return std::nullopt;
}

/// Follows the first shortest path, and no other, so that a weak bound costs nothing.
inline bool keeps_first_path(const detail::Heuristic& heuristic, const Model& model,
                             const Depths& depths, const State& state, const std::byte* node) {
  const std::uint32_t depth = depths.at(state);
  if (depth == 0) return true;
  const auto is_nearer = [&](const Move& move) {
    const auto next = depths.find(apply(model, move, state));
    return next != depths.end() && next->second < depth;
  };
  const auto move = std::ranges::find_if(model.moves, is_nearer);
  detail::NodeList children(heuristic.node_bytes());
  heuristic.expand(node, 1, depth - 1, children);
  for (std::size_t i = 0; i < children.size(); ++i) {
    if (children.branches()[i].move != move - model.moves.begin()) continue;
    return keeps_first_path(heuristic, model, depths, apply(model, *move, state), children.node(i));
  }
  return false;
}

inline void check_against_depths(const detail::Heuristic& heuristic, const Model& model,
                                 const Depths& depths) {
  const KeyCodec codec(model);
  detail::NodeList start(heuristic.node_bytes());
  start.reserve(1);
  std::size_t too_high = 0;
  std::size_t paths_lost = 0;
  std::size_t false_goals = 0;
  for (std::size_t i = 0; const auto& [state, depth] : depths) {
    const std::uint32_t bound = heuristic.start(codec.pack(state).data(), start.node(0));
    too_high += bound > depth || (depth - bound) % heuristic.limit_step() != 0 ? 1 : 0;
    false_goals += bound == 0 && depth > 0 ? 1 : 0;
    if (i++ % (1 + depths.size() / 100) != 0) continue;
    paths_lost += keeps_first_path(heuristic, model, depths, state, start.node(0)) ? 0 : 1;
    false_goals += depth > 1 && first_path_through(heuristic, start.node(0), 1) ? 1 : 0;
  }
  CHECK(too_high == 0);
  CHECK(paths_lost == 0);
  CHECK(false_goals == 0);
}

struct PlacedState {
  std::vector<Place> places;
  std::uint32_t depth = 0;
};

/// A plain search, which tells the pattern's states apart by their colours. Gives the nearest.
inline std::vector<PlacedState> pattern_depths(const StickerPuzzle& puzzle,
                                               const Colouring& colouring) {
  constexpr std::size_t kMostStates = 1500;
  // A state is which of the goal's stickers is in each place.
  std::vector<std::vector<Sticker>> states{puzzle.symmetries[0].stickers};
  std::set<Colouring> seen{colouring};
  std::vector<PlacedState> found(1);
  for (std::size_t i = 0; i < states.size(); ++i) {
    const std::vector<Sticker> state = states[i];
    for (std::size_t piece = 0; piece < puzzle.slots; ++piece) {
      const auto place = std::ranges::find(state, puzzle.stickers.first(piece)) - state.begin();
      found[i].places.push_back(static_cast<Place>(place));
    }
    for (std::vector<Sticker> before : puzzle.moves) {
      if (states.size() == kMostStates) break;
      Colouring colours;
      for (Sticker& each : before) colours.push_back(colouring[each = state[each]]);
      if (!seen.insert(colours).second) continue;
      states.push_back(before);
      found.push_back({.depth = found[i].depth + 1});
    }
  }
  return found;
}

}  // namespace strata::puzzles::twisty_checks
