#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <vector>

#include "engine/core/simd.hpp"
#include "puzzles/bounds/bounds.hpp"
#include "puzzles/bounds/twisty/table_view.hpp"
#include "tests/puzzles/bounds/twisty_checks.hpp"

namespace strata::puzzles::twisty_checks {
namespace {

TEST_CASE("a twisty pattern table holds exact distances, on every target") {
  const std::uint64_t seed = GENERATE(range(std::uint64_t{0}, 2 * kTwistyShapes));
  CAPTURE(seed);
  const StickerPuzzle puzzle(twisty_model(seed));
  Random random(seed, 1);
  const Pattern pattern = random_pattern(puzzle, random);
  const auto depths = pattern_depths(puzzle, pattern.colouring);
  CHECK(static_cast<double>(depths.size()) < pattern.states + 0.5);

  for (const detail::SimdTarget target : detail::supported_simd_targets()) {
    CAPTURE(name_of(target));
    detail::force_simd_target(target);
    detail::MemoryBudget memory;
    const PatternTable table(puzzle, pattern, detail::TableCache(), {memory});
    const TableView view(puzzle, pattern, table, puzzle.symmetries[0], false);
    const auto is_wrong = [&](const PlacedState& state) {
      return view.distance_of(state.places.data()) != std::min(state.depth, table.horizon());
    };
    CHECK(std::ranges::count_if(depths, is_wrong) == 0);
    CHECK((!table.is_complete() || depths.back().depth < table.horizon()));
  }
}

TEST_CASE("no view of a twisty pattern overestimates, or loses the first shortest path") {
  const std::uint64_t seed = GENERATE(range(std::uint64_t{0}, 2 * kTwistyShapes));
  CAPTURE(seed);
  const auto model = std::make_shared<const Model>(twisty_model(seed));
  const Depths depths = depths_of(*model);
  const detail::TableCache cache;
  detail::MemoryBudget memory;

  const auto puzzle = std::make_shared<const StickerPuzzle>(*model);
  std::vector<std::size_t> views(std::min<std::size_t>(puzzle->symmetries.size(), 6));
  std::iota(views.begin(), views.end(), 0);
  Random random(seed, 3);
  const TwistyRung rung{
      .pattern = random_pattern(*puzzle, random),
      .list_companions =
          [&] { return std::vector{PatternViews{random_pattern(*puzzle, random), views}}; },
      .pruned_sequences = 100,
      .bytes_at_once = seed % 2 == 0 ? 0 : HUGE_VAL};
  check_against_depths(*build_pattern_heuristic(model, puzzle, rung, cache, {memory}), *model,
                       depths);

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
}  // namespace strata::puzzles::twisty_checks
