#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <set>
#include <vector>

#include "engine/core/simd.hpp"
#include "puzzles/bounds/bounds.hpp"
#include "puzzles/bounds/twisty/features.hpp"
#include "puzzles/bounds/twisty/pattern_heuristic.hpp"
#include "puzzles/bounds/twisty/pattern_table.hpp"
#include "puzzles/builtin/families.hpp"
#include "puzzles/encoding/key_codec.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/random_model.hpp"

namespace strata::puzzles {
namespace {

using Depths = std::map<State, std::uint32_t>;

/// Adds the moves as they look in a mirror that reverses each set and its twists.
Model with_mirror_images(Model model) {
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

constexpr std::uint64_t kTwistyShapes = 16;

Model twisty_model(std::uint64_t seed) {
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
Depths depths_of(const Model& model) {
  const std::uint32_t most = model.slots() < 12 ? UINT32_MAX : 5;
  return testing::oracle_census(model, model.goal, Direction::backward, most).depths;
}

Pattern random_pattern(const StickerPuzzle& puzzle, Random& random) {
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
std::optional<std::vector<MoveId>> first_path_through(const detail::Heuristic& heuristic,
                                                      const std::byte* node, std::uint32_t length) {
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
bool keeps_first_path(const detail::Heuristic& heuristic, const Model& model, const Depths& depths,
                      const State& state, const std::byte* node) {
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

void check_against_depths(const detail::Heuristic& heuristic, const Model& model,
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

using Hashes = std::array<std::uint64_t, 3>;

/// A plain search, which tells the pattern's states apart by their colours. Gives their hashes.
std::vector<std::pair<Hashes, std::uint32_t>> pattern_depths(const StickerPuzzle& puzzle,
                                                             const Pattern& pattern) {
  constexpr std::size_t kMostStates = 1500;
  std::vector<PatternHash> hashes;
  hashes.reserve(pattern.coordinates.size());
  for (const Colouring& each : pattern.coordinates) {
    hashes.emplace_back(puzzle, each, puzzle.symmetries[0]);
  }
  // A state is which of the goal's stickers is in each place.
  std::vector<std::vector<Sticker>> states{puzzle.symmetries[0].stickers};
  std::set<Colouring> seen{pattern.colouring};
  std::vector<std::pair<Hashes, std::uint32_t>> depths{{}};
  for (std::size_t i = 0; i < states.size(); ++i) {
    const std::vector<Sticker> state = states[i];
    for (std::size_t axis = 0; axis < 3; ++axis) {
      depths[i].first[axis] = hashes[axis]([&](std::size_t piece) {
        const Sticker first = puzzle.stickers.first(hashes[axis].pieces()[piece]);
        return std::ranges::find(state, first) - state.begin();
      });
    }
    for (std::vector<Sticker> before : puzzle.moves) {
      if (states.size() == kMostStates) break;
      Colouring colours;
      for (Sticker& each : before) colours.push_back(pattern.colouring[each = state[each]]);
      if (!seen.insert(colours).second) continue;
      states.push_back(before);
      depths.emplace_back(Hashes{}, depths[i].second + 1);
    }
  }
  return depths;
}

TEST_CASE("a twisty pattern table holds exact distances, on every target") {
  const std::uint64_t seed = GENERATE(range(std::uint64_t{0}, 2 * kTwistyShapes));
  CAPTURE(seed);
  const StickerPuzzle puzzle(twisty_model(seed));
  Random random(seed, 1);
  const Pattern pattern = random_pattern(puzzle, random);
  const auto depths = pattern_depths(puzzle, pattern);
  CHECK(static_cast<double>(depths.size()) < pattern.states + 0.5);

  for (const detail::SimdTarget target : detail::supported_simd_targets()) {
    CAPTURE(name_of(target));
    detail::force_simd_target(target);
    detail::MemoryBudget memory;
    const PatternTable table(puzzle, pattern, detail::TableCache(), {memory});
    const auto is_wrong = [&](const auto& entry) {
      const auto value = [&](std::size_t axis) {
        return table.coordinate(axis).find(entry.first[axis]);
      };
      return table.distance(table.index_of(value(0), value(1), value(2))) !=
             std::min(entry.second, table.horizon());
    };
    CHECK(std::ranges::count_if(depths, is_wrong) == 0);
    CHECK((!table.is_complete() || depths.back().second < table.horizon()));
  }
}

TEST_CASE("no view of a twisty pattern overestimates, or loses the first shortest path") {
  const std::uint64_t seed = GENERATE(range(std::uint64_t{0}, 2 * kTwistyShapes));
  CAPTURE(seed);
  const auto model = std::make_shared<const Model>(twisty_model(seed));
  const Depths depths = depths_of(*model);
  const detail::TableCache cache;
  detail::MemoryBudget memory;

  const StickerPuzzle puzzle(*model);
  std::vector<std::size_t> views(std::min<std::size_t>(puzzle.symmetries.size(), 6));
  std::iota(views.begin(), views.end(), 0);
  Random random(seed, 3);
  const std::vector<PatternViews> patterns{{random_pattern(puzzle, random), views},
                                           {random_pattern(puzzle, random), views}};
  check_against_depths(
      *build_pattern_heuristic(model, puzzle, patterns, MovePruning(*model, 100), cache, {memory}),
      *model, depths);

  const auto offers = offer_twisty_patterns(model, cache, 1e6);
  REQUIRE(!offers.empty());
  check_against_depths(*offers.back().build({memory}), *model, depths);
}

TEST_CASE("the cube's ladder has Kociemba's subgroup, however its twists are counted") {
  const Metric metric = GENERATE(Metric::half, Metric::quarter);
  Model model = built_in("cube333", {.metric = metric});
  Random random(GENERATE(1, 2), 0);
  Move frames = identity_move(model.slots());
  for (std::size_t slot = 0; slot < model.slots(); ++slot) {
    frames.twists[slot] = static_cast<std::uint8_t>(random.below(model.set_of(slot).twists));
  }
  for (Move& move : model.moves) {
    move = compose(model, compose(model, inverse(model, frames), move), frames);
  }
  const StickerPuzzle puzzle(model);
  const std::vector<Pattern> ladder = PatternChooser(puzzle, 12).ladder(1e9);
  CHECK(std::ranges::any_of(ladder, [](const Pattern& pattern) {
    return std::round(pattern.states) == 2187.0 * 2048 * 495 && pattern.symmetries.size() == 8;
  }));
  CHECK(ladder.back().bytes <= 1e9);
}

TEST_CASE("twisty patterns solve a cube, and prove that a twisted one has no solution") {
  const auto model = std::make_shared<const Model>(built_in("cube333"));
  const detail::TableCache cache;
  detail::MemoryBudget memory;
  const auto heuristic = offer_twisty_patterns(model, cache, 4e6).back().build({memory});
  const KeyCodec codec(*model);
  detail::NodeList start(heuristic->node_bytes());
  start.reserve(1);

  const std::vector<MoveId> solution{12, 0, 8, 16, 3, 11, 13, 2};
  State state = model->goal;
  for (std::size_t i = solution.size(); i-- > 0;) {
    state = apply(*model, inverse(*model, model->moves[solution[i]]), state);
  }
  CHECK(heuristic->start(codec.pack(state).data(), start.node(0)) >= 5);
  CHECK(!first_path_through(*heuristic, start.node(0), 7));
  CHECK(first_path_through(*heuristic, start.node(0), 8) == solution);

  state = model->goal;
  state.front().twist = state.back().twist = 1;
  CHECK(heuristic->start(codec.pack(state).data(), start.node(0)) == detail::kOutside);
}

}  // namespace
}  // namespace strata::puzzles
