// The tables that keep a bit, not a distance: balls, with their cores, and perimeters.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <iterator>
#include <memory>
#include <numeric>
#include <string>
#include <vector>

#include "engine/core/simd.hpp"
#include "engine/search/ida.hpp"
#include "puzzles/bounds/bounds.hpp"
#include "puzzles/bounds/move_pruning.hpp"
#include "puzzles/bounds/twisty/ball/ball_view.hpp"
#include "tests/puzzles/bounds/twisty_checks.hpp"
#include "tests/support/scratch_folder.hpp"

namespace strata::puzzles::twisty_checks {
namespace {

/// Unfolded, with room for each tile, and lists that may run out before its radius.
BallPattern random_ball(const StickerPuzzle& puzzle, Random& random) {
  const Pattern pattern = random_pattern(puzzle, random);
  const auto& [row, column, tile] = pattern.coordinates;
  BallPattern ball{.coordinates = {tile, row, column}, .colouring = pattern.colouring};
  ball.symmetries = std::make_shared<std::vector<Symmetry>>(
      group_preserving(puzzle, ball.coordinates, kBallSymmetries));
  ball.tiles = static_cast<std::size_t>(pattern.sizes[2]);
  ball.stored_tiles = 2 * ball.tiles;
  ball.radius = static_cast<std::uint32_t>(2 + random.below(8));
  ball.list_bytes = std::size_t{16} << random.below(10);
  return ball;
}

struct Mistakes {
  std::size_t left_out = 0;
  std::size_t let_in = 0;
};

Mistakes mistakes_of(const BallView& view, const BallLayout& layout,
                     const std::vector<PlacedState>& states) {
  std::vector<Place> places;
  for (const PlacedState& each : states) std::ranges::copy(each.places, std::back_inserter(places));
  std::vector<std::uint32_t> numbers(states.size());
  std::iota(numbers.begin(), numbers.end(), 0U);
  std::vector<std::uint8_t> outside(states.size());
  ball_kernel()(view, layout, {places.data(), states[0].places.size(), numbers}, outside.data());
  Mistakes mistakes;
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (states[i].depth <= layout.radius) mistakes.left_out += outside[i];
    if (states[i].depth > layout.radius) mistakes.let_in += 1U - outside[i];
  }
  return mistakes;
}

TEST_CASE("a ball holds just the states within its radius, on every target", "[bounds]") {
  const std::uint64_t seed = GENERATE(range(std::uint64_t{0}, 2 * kTwistyShapes));
  CAPTURE(seed);
  const StickerPuzzle puzzle(twisty_model(seed));
  Random random(seed, 4);
  const BallPattern pattern = random_ball(puzzle, random);
  const std::vector<PlacedState> states = pattern_depths(puzzle, pattern.colouring);
  detail::MemoryBudget memory;
  detail::with_threads(1 + seed % 3, [&] {
    const PatternBall ball(puzzle, pattern, detail::TableCache(), {memory});
    const BallView view(puzzle, pattern, ball, puzzle.symmetries[0], false);
    for (const detail::SimdTarget target : detail::supported_simd_targets()) {
      CAPTURE(name_of(target));
      detail::force_simd_target(target);
      const Mistakes mistakes = mistakes_of(view, ball.whole(), states);
      CHECK(mistakes.left_out == 0);
      CHECK(mistakes.let_in == 0);
      CHECK(mistakes_of(view, ball.core(), states).left_out == 0);
    }
  });
}

TEST_CASE("a ball loses no state to folding, to ties or to a low guess of its tiles", "[bounds]") {
  const std::uint64_t seed = GENERATE(range(std::uint64_t{0}, 2 * kTwistyShapes));
  CAPTURE(seed);
  const StickerPuzzle puzzle(twisty_model(seed));
  Random random(seed, 5);
  BallPattern pattern = random_ball(puzzle, random);
  pattern.hash_bits = static_cast<unsigned>(1 + seed % 5);
  pattern.stored_tiles = pattern.tiles = 1 + pattern.tiles / (1 + random.below(8));
  detail::MemoryBudget memory;
  const PatternBall ball(puzzle, pattern, detail::TableCache(), {memory});
  const BallView view(puzzle, pattern, ball, puzzle.symmetries[0], false);
  const std::vector<PlacedState> states = pattern_depths(puzzle, pattern.colouring);
  CHECK(mistakes_of(view, ball.whole(), states).left_out == 0);
  CHECK(mistakes_of(view, ball.core(), states).left_out == 0);
}

/// A table that tells nothing, so that only the others prune.
Pattern blank_table(const StickerPuzzle& puzzle) {
  return {.coordinates = {puzzle.blank, puzzle.blank, puzzle.blank},
          .colouring = puzzle.blank,
          .symmetries = {0}};
}

TEST_CASE("no ball or perimeter overestimates, or loses the first shortest path", "[bounds]") {
  const std::uint64_t seed = GENERATE(range(std::uint64_t{0}, 2 * kTwistyShapes));
  CAPTURE(seed);
  const auto model = std::make_shared<const Model>(twisty_model(seed));
  const auto puzzle = std::make_shared<const StickerPuzzle>(*model);
  Random random(seed, 6);
  const TwistyRung rung{
      .pattern = seed < kTwistyShapes ? blank_table(*puzzle) : random_pattern(*puzzle, random),
      .ball = random_ball(*puzzle, random),
      .perimeter = {.radius = static_cast<std::uint32_t>(seed % 5), .words = 500},
      .pruned_sequences = 100,
      .bytes_at_once = seed % 2 == 0 ? 0 : HUGE_VAL};
  detail::MemoryBudget memory;
  check_against_depths(
      *build_pattern_heuristic(model, puzzle, rung, detail::TableCache(), {memory}), *model,
      depths_of(*model));
}

/// How many states of the plain search the perimeter takes for near, by whether they are.
Mistakes mistakes_of(const Perimeter& perimeter, const StickerPuzzle& puzzle) {
  Mistakes mistakes;
  std::vector<std::uint64_t> paint(puzzle.stickers.size());
  for (const PlacedState& state : pattern_depths(puzzle, puzzle.full)) {
    const bool is_in =
        perimeter.may_contain(perimeter.paint_state(state.places.data(), paint.data()));
    if (is_in != (state.depth <= perimeter.radius()))
      ++(is_in ? mistakes.let_in : mistakes.left_out);
  }
  return mistakes;
}

TEST_CASE("a perimeter holds the states within its radius, and few others", "[bounds]") {
  const std::uint64_t seed = GENERATE(range(std::uint64_t{0}, 2 * kTwistyShapes));
  CAPTURE(seed);
  const Model model = twisty_model(seed);
  const StickerPuzzle puzzle(model);
  const PerimeterSize size =
      PerimeterSize::within(PerimeterSize::list(puzzle, MovePruning(model, 1000)), 1e9, 1000);
  REQUIRE(size.radius > 0);
  detail::MemoryBudget memory;
  detail::with_threads(1 + seed % 3, [&] {
    const Perimeter perimeter(model, puzzle, {size.radius, 4096}, detail::TableCache(), {memory});
    const Mistakes mistakes = mistakes_of(perimeter, puzzle);
    CHECK(mistakes.left_out == 0);
    CHECK(mistakes.let_in <= 2);
  });
}

/// The cube's corner twists and top corners by its middle layer, in 16 symmetries.
BallPattern small_cube_ball(const StickerPuzzle& puzzle, double columns) {
  const std::vector<Colouring> features = list_features(puzzle);
  const auto with_values = [&](double values) {
    return *std::ranges::find_if(features, [&](const Colouring& each) {
      return std::round(puzzle.arrangements(each)) == values;
    });
  };
  BallPattern ball{.coordinates = {with_values(495), puzzle.blank, with_values(columns)},
                   .tiles = 54,
                   .stored_tiles = 56,
                   .radius = columns < 100 ? 4U : 6U,
                   .list_bytes = 1 << 16};
  ball.colouring = refined(ball.coordinates[0], ball.coordinates[2]);
  ball.symmetries = std::make_shared<std::vector<Symmetry>>(
      group_preserving(puzzle, ball.coordinates, kBallSymmetries));
  return ball;
}

TEST_CASE("a stored ball and perimeter are loaded, and are those built today", "[bounds]") {
  const Model model = built_in("cube333");
  const StickerPuzzle puzzle(model);
  const BallPattern pattern = small_cube_ball(puzzle, 70);
  REQUIRE(pattern.symmetries->size() == kBallSymmetries);
  const auto fill = [&](const std::filesystem::path& folder) {
    detail::MemoryBudget memory;
    const PatternBall ball(puzzle, pattern, detail::TableCache(folder), {memory});
    const BallView view(puzzle, pattern, ball, puzzle.symmetries[0], false);
    CHECK(mistakes_of(view, ball.whole(), pattern_depths(puzzle, pattern.colouring)).left_out == 0);
    const Perimeter perimeter(model, puzzle, {2, 66}, detail::TableCache(folder), {memory});
    CHECK(mistakes_of(perimeter, puzzle).left_out == 0);
  };
  const testing::ScratchFolder built;
  fill(built.path());
  const testing::ScratchFolder stored;
  std::filesystem::copy(STRATA_SOURCE_DIR "/tests/data/pattern-cache-2", stored.path());
  REQUIRE(stored.names() == built.names());
  const std::filesystem::file_time_type long_ago =
      last_write_time(stored.path()) - std::chrono::hours(1);
  for (const std::string& name : stored.names()) {
    CHECK((stored.read(name) == built.read(name)));
    last_write_time(stored.path() / name, long_ago);
  }
  fill(stored.path());
  for (const std::string& name : stored.names()) {
    CHECK((last_write_time(stored.path() / name) == long_ago));
  }
}

TEST_CASE("signature of a ball on the cube", "[signature]") {
  const auto model = std::make_shared<const Model>(built_in("cube333"));
  const auto puzzle = std::make_shared<const StickerPuzzle>(*model);
  const TwistyRung rung{.pattern = blank_table(*puzzle), .ball = small_cube_ball(*puzzle, 2187)};
  detail::MemoryBudget memory;
  const auto heuristic =
      build_pattern_heuristic(model, puzzle, rung, detail::TableCache(), {memory});
  State state = model->goal;
  for (std::size_t i = 0; i < 40; ++i) state = apply(*model, model->moves[i * i * 5 % 17], state);
  detail::NodeList start(heuristic->node_bytes());
  start.reserve(1);
  CHECK(heuristic->start(KeyCodec(*model).pack(state).data(), start.node(0)) == 7);
  CHECK(search_within(*heuristic, 18, start, {.limit = 10, .most_nodes = 1e6}, {memory}).nodes ==
        2'991);
}

TEST_CASE("the cube's ladder uses most of any memory", "[bounds]") {
  const auto model = std::make_shared<const Model>(built_in("cube333"));
  const double room = GENERATE(3e8, 2.9e9, 8e9, 1e11);
  CAPTURE(room);
  const HeuristicOffers tables = offer_twisty_patterns(model, detail::TableCache(), room);
  const HeuristicOffers balls = tables.front().list_more({});
  const auto& top = *std::ranges::max_element(balls, {}, &detail::HeuristicOffer::speed);
  CHECK(top.bytes <= room);
  CHECK(top.bytes >= 0.55 * room);
}

}  // namespace
}  // namespace strata::puzzles::twisty_checks
