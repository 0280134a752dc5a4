#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "puzzles/builtin/families.hpp"
#include "puzzles/encoding/key_codec.hpp"
#include "puzzles/encoding/model_space.hpp"
#include "puzzles/short/finders.hpp"
#include "puzzles/short/two_phase/first_phase.hpp"
#include "puzzles/short/two_phase/second_phase.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/random_model.hpp"
#include "tests/support/run_batch.hpp"
#include "tests/support/sticker_model.hpp"

namespace strata::puzzles {
namespace {

using detail::Path;
using detail::PathRequest;

/// Too little for the cube's whole table, which would take long to build.
constexpr std::uint64_t kRoomForParts = 100 << 20;

class TwoPhaseSubject {
 public:
  explicit TwoPhaseSubject(Model its_model)
      : model(std::move(its_model)),
        finder(two_phase_finder(std::make_shared<Model>(model), context)) {}

  /// Checks that the path reaches the goal.
  std::optional<Path> find(State state, const PathRequest& request) const {
    std::optional<Path> path = finder->find(KeyCodec(model).pack(state).data(), request, context);
    if (!path) return path;
    for (const detail::MoveId move : *path) state = apply(model, model.moves[move], state);
    if (state != model.goal) FAIL("the path does not solve " << model.name);
    return path;
  }

  State scrambled(std::uint64_t seed, std::size_t moves = 200) const {
    Random random(seed, 0);
    return testing::scrambled(model, model.goal, moves, random);
  }

  detail::MemoryBudget memory{kRoomForParts};
  detail::Context context{memory};
  Model model;
  Finder finder;
};

PathRequest hasty_request(std::uint32_t within) {
  return {.nanoseconds = 1e9, .enough = within, .is_in_haste = true};
}

/// The cube with six centres, whose twists change but do not matter.
Model cube_with_centres() {
  Model model = built_in("cube333");
  const std::size_t first = model.slots();
  model.add_set("centres", numbered_labels(6), 4);
  for (std::size_t i = 0; i < 6; ++i) model.labels[model.goal[first + i].label].twists = 1;
  for (std::size_t id = 0; id < model.moves.size(); ++id) {
    for (std::size_t face = 0; face < 6; ++face) {
      model.moves[id].takes.push_back(static_cast<Slot>(first + face));
      model.moves[id].twists.push_back(static_cast<std::uint8_t>(face == id / 3 ? id % 3 + 1 : 0));
    }
  }
  return model;
}

TEST_CASE("two phases of the cube are Kociemba's") {
  detail::MemoryBudget memory(kRoomForParts);
  const Model model = GENERATE(built_in("cube333"), cube_with_centres());
  std::optional<Split> split = find_split(model, {memory});
  REQUIRE(split);
  const auto sizes_of = [](const PhasePlan& plan) {
    std::array<double, 3> sizes = plan.whole.sizes;
    std::ranges::sort(sizes);
    return sizes;
  };
  CHECK(split->second_moves.size() == 10);
  CHECK(sizes_of(split->first) == std::array<double, 3>{495, 2048, 2187});
  CHECK(sizes_of(split->second) == std::array<double, 3>{24, 40320, 40320});
  CHECK(split->first.whole.symmetries.size() == 8);
}

TEST_CASE("two phases solve the cube within a length, or as well as their work allows") {
  const TwoPhaseSubject cube(built_in("cube333"));
  REQUIRE(cube.finder);
  CHECK(cube.finder->has_taut_paths());
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const Path path = cube.find(cube.scrambled(seed), hasty_request(21)).value();
    CHECK(path.size() <= 21);
    const auto turn_one_face = [](detail::MoveId a, detail::MoveId b) { return a / 3 == b / 3; };
    CHECK(std::ranges::adjacent_find(path, turn_one_face) == path.end());
  }
  CHECK(cube.find(cube.scrambled(8, 0), {}).value().empty());
  const State state = cube.scrambled(6);
  const Path first = cube.find(state, {}).value();
  CHECK(cube.find(state, {.nanoseconds = 2e7}).value().size() < first.size());
  CHECK(cube.find(state, {.enough = 5, .is_in_haste = true}) == first);
  CHECK(!cube.find(state, {.nanoseconds = 1e6, .to_beat = 12}));
  CHECK(cube.find(cube.scrambled(7, 7), {.nanoseconds = 1e9}).value().size() <= 7);
  State twisted = state;
  twisted[0].twist = static_cast<std::uint16_t>((twisted[0].twist + 1) % 3);
  CHECK(!cube.find(twisted, hasty_request(30)));
}

TEST_CASE("two phases answer a batch alike on any number of threads") {
  testing::BatchRunner runner("cube333");
  runner.memory_bytes = 2 * kRoomForParts;
  const std::string cases = runner.generate({.cases = 12, .seed = 1});
  batch::BatchRequest request;
  request.settings.options.within = 22;
  runner.threads = 1;
  const std::string answers = runner.solve(cases, request);
  // Each is bounded, as in `8..21`.
  CHECK(std::ranges::count(answers, '.') == 2 * 12);
  CHECK(runner.check(cases, answers).empty());
  runner.threads = 4;
  CHECK(runner.solve(cases, request) == answers);
}

TEST_CASE("two phases solve a cube of stickers") {
  Random random(1, 0);
  const Model model = testing::as_stickers(built_in("cube333"), random);
  const ModelSpace space(model);
  detail::MemoryBudget memory(kRoomForParts);
  State state = testing::scrambled(model, model.goal, 200, random);
  const Path path = path_finder_for(space, {memory})
                        ->find(KeyCodec(model).pack(state).data(), hasty_request(21), {memory})
                        .value();
  for (const detail::MoveId move : path) state = apply(model, model.moves[move], state);
  CHECK(state == model.goal);
  CHECK(path.size() <= 21);
}

TEST_CASE("two phases find shortest paths in small spaces, given the work") {
  std::vector<Model> models{built_in("pancake:6"), built_in("coxeter:6"),
                            built_in("cube333", {.only = {"U", "R2"}}),
                            built_in("cube222", {.only = {"U", "R"}})};
  for (std::uint64_t seed = 0; seed < 8 * testing::kModelShapes; ++seed)
    models.push_back(testing::random_model(seed));
  std::size_t fitted = 0;
  for (const Model& model : models) {
    const TwoPhaseSubject subject(model);
    if (!subject.finder) continue;
    ++fitted;
    const auto census = testing::oracle_census(model, model.goal, detail::Direction::backward, 7);
    for (std::size_t i = 0; const auto& [state, depth] : census.depths) {
      if (i++ % (census.depths.size() / 20 + 1) != 0) continue;
      INFO(model.name);
      REQUIRE(subject.find(state, {.nanoseconds = 1e10}).value().size() == depth);
      REQUIRE(subject.find(state, hasty_request(depth)).value().size() == depth);
    }
  }
  CHECK(fitted >= 20);
}

TEST_CASE("two phases list the same first solutions whichever tables prune them") {
  detail::MemoryBudget memory(kRoomForParts);
  const detail::Context context{memory};
  const Model model = built_in("cube333");
  Split split = find_split(model, context).value();
  // Two of the coordinates are enough, and their whole table is small.
  const PatternChooser chooser(split.first.puzzle, branching_of(split.first.pruning));
  const Colouring& blank = split.first.puzzle.blank;
  const auto coordinates = split.first.whole.coordinates;
  split.first.whole = chooser.pattern_of({coordinates[0], coordinates[1], blank});
  split.first.parts = {chooser.pattern_of({coordinates[0], blank, blank}),
                       chooser.pattern_of({coordinates[1], blank, blank})};
  const ExactPhase phase(split.first, context);
  const PointPuzzle points(model);
  Places start;
  for (std::size_t piece = 0; piece < model.slots(); ++piece)
    start.push_back(points.moves[6][points.moves[0][points.moves[3][points.home_of(piece)]]]);
  const auto solutions = [&](bool keeps_to_parts) {
    std::vector<Path> paths;
    FirstPhaseSearch search(split, phase, context);
    if (keeps_to_parts) search.limit_look_ups(1e9);
    search.list(start, 7, [&](const Place* /*places*/) {
      paths.push_back(search.path());
      return true;
    });
    return paths;
  };
  const std::vector<Path> by_parts = solutions(true);
  REQUIRE(phase.best_tables().size() == 2);
  // Short searches buy the whole table only if many more of them wait.
  const auto pay_rent = [&](std::size_t cases_waiting) {
    ExactPhase::Tenant tenant{cases_waiting};
    phase.pay_rent(tenant, split.first.whole.build_nanoseconds / 20, context);
  };
  for (int i = 0; i < 10; ++i) pay_rent(10);
  REQUIRE(phase.best_tables().size() == 2);
  pay_rent(100);
  REQUIRE(phase.best_tables().size() == 1);
  CHECK(solutions(false) == by_parts);
  CHECK(by_parts.size() > 1);
  CHECK(std::ranges::is_sorted(by_parts));
}

TEST_CASE("two phases finish a state of the subgroup in its fewest moves") {
  detail::MemoryBudget memory(kRoomForParts);
  const detail::Context context{memory};
  const Split split = find_split(built_in("cube333"), context).value();
  const ExactPhase phase(split.second, context);
  const BallFilter ball(split, context);
  CHECK(ball.radius() == 9);
  CHECK(ball.reach() == 13);
  SecondPhaseSearch search(phase, ball, context);
  const auto& moves = split.second.puzzle.moves;
  const Places solved = split.second.puzzle.solved_places();
  Random random(1, 0);
  for (std::uint32_t i = 0; i < 300; ++i) {
    // With no move wasted, so that many states lie at the ball's edge and beyond it.
    const std::uint32_t length = i % 13;
    Places places = solved;
    const auto make = [&](std::size_t move) {
      for (Point& place : places) place = static_cast<Point>(moves[move][place]);
    };
    MovePruning::History history = MovePruning::kNoMoves;
    for (std::uint32_t made = 0; made < length; ++made) {
      const auto options = split.second.pruning.options(history);
      const MovePruning::Option option = options[random.below(options.size())];
      make(option.move);
      history = option.next;
    }
    const Path path = search.solve(places.data(), length, 1e9).value();
    REQUIRE(search.solve(places.data(), 18, 1e9).value().size() == path.size());
    std::ranges::for_each(path, make);
    REQUIRE(places == solved);
    REQUIRE(path.size() <= length);
  }
}

TEST_CASE("two phases do not fit a puzzle that is too large, or has conditions") {
  for (const char* name : {"lrx:30", "topspin:20", "pancake:40", "sliding:3x3"})
    CHECK(!TwoPhaseSubject(built_in(name)).finder);
}

}  // namespace
}  // namespace strata::puzzles
