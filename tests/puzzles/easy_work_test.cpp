// Easy work must not pay for the set-up that only hard work repays.
#include <atomic>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/explore/explore.hpp"
#include "engine/plan/batch_solver.hpp"
#include "engine/search/heuristic.hpp"
#include "engine/search/meeting.hpp"
#include "puzzles/builtin/families.hpp"
#include "puzzles/model/moves.hpp"
#include "puzzles/short/rooted_space.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/random_model.hpp"

namespace strata::puzzles {
namespace {

/// Counts how often it is asked for what is costly.
class MeteredSpace final : public detail::Space {
 public:
  explicit MeteredSpace(const ModelSpace& base) : inner_(base) {}

  const detail::Graph& graph() const override { return inner_.graph(); }
  const Word* root() const override { return inner_.root(); }
  Direction outward() const override { return inner_.outward(); }
  detail::Offer<detail::Ranking> ranking() const override { return inner_.ranking(); }
  std::optional<double> reachable() const override { return inner_.reachable(); }
  bool sizes_tiles_within(double nanoseconds) const override {
    return inner_.sizes_tiles_within(nanoseconds);
  }
  double listing_nanoseconds() const override { return inner_.listing_nanoseconds(); }
  detail::Offer<detail::Tiling> tiling() const override {
    ++tilings;
    return inner_.tiling();
  }
  std::vector<detail::HeuristicOffer> heuristics(const detail::TableCache& cache,
                                                 double room) const override {
    ++listings;
    return inner_.heuristics(cache, room);
  }

  mutable std::atomic<int> tilings = 0;
  mutable std::atomic<int> listings = 0;

 private:
  RootedSpace inner_;
};

/// Its last set moves as the one before does, like a pyraminx's tips. The group then does not tell
/// how many ways the twists and those sets can lie, so they must be listed.
Model model_with_linked_sets() {
  Model model =
      testing::ModelMaker(1).set("abcdef", 2).set("abcd", 3).set("abcd", 3).turns(5).model();
  model.cases_are_targets = false;
  for (Move& move : model.moves) {
    for (std::size_t slot = 10; slot < 14; ++slot) {
      move.takes[slot] = static_cast<Slot>(move.takes[slot - 4] + 4);
      move.twists[slot] = move.twists[slot - 4];
    }
  }
  return model;
}

/// A state at exactly this depth.
std::vector<Word> key_at_depth(const ModelSpace& space, std::uint32_t depth) {
  detail::MemoryBudget memory;
  detail::Ball ball(space.graph(), space.root(), space.outward(), {memory});
  while (ball.radius() < depth) ball.advance();
  const std::span<const Word> key = ball.layer(depth).first(space.graph().width());
  return {key.begin(), key.end()};
}

std::uint32_t distance_in(const detail::Space& space, std::span<const Word> key) {
  detail::MemoryBudget memory;
  detail::Answers answers;
  detail::BatchSolver(space, {}, {memory}).solve(key, 0, answers);
  return answers.verdicts.at(0).distance;
}

TEST_CASE("tiles that must be listed are sized only within the work allowed") {
  const Model model = model_with_linked_sets();
  const ModelSpace space(model);
  CHECK_FALSE(space.sizes_tiles_within(0));
  CHECK(space.sizes_tiles_within(1e10));
  CHECK(space.sizes_tiles_within(0));
  CHECK(space.tiling().build);
}

TEST_CASE("a shallow census and an easy case do not size the tiles") {
  const Model model = model_with_linked_sets();
  const ModelSpace base(model);
  const MeteredSpace space(base);
  detail::MemoryBudget memory;
  CHECK(detail::explore(space, {.max_depth = 2}, {memory}).census.layers ==
        testing::oracle_census(model, model.goal, space.outward(), 2).layers);

  // So many cases make the rent high enough for a table to be quoted.
  std::vector<Word> keys;
  const std::vector<Word> key = key_at_depth(base, 6);
  for (int i = 0; i < 8; ++i) keys.insert(keys.end(), key.begin(), key.end());
  CHECK(distance_in(space, keys) == 6);
  CHECK(space.tilings == 0);
}

TEST_CASE("an easy cube chooses no patterns") {
  const Model model = built_in("cube333");
  const ModelSpace base(model);
  const MeteredSpace space(base);
  State state = model.goal;
  for (const std::size_t move : {0, 7, 13, 2, 9, 16})
    state = apply(model, model.moves[move], state);
  CHECK(distance_in(space, base.codec().pack(state)) == 6);
  CHECK(space.listings == 0);
}

TEST_CASE("a meeting of fast-growing balls does not store its last layer") {
  const Model model = built_in("cube222");
  const ModelSpace space(model);
  const std::vector<Word> key = key_at_depth(space, 5);
  detail::MemoryBudget memory;
  detail::BallMap shared(space, {memory});
  while (shared.ball().radius() < 2) shared.ball().advance();

  detail::OpenCase open{key.data()};
  std::uint64_t expanded = 0;
  const auto answer = detail::meet(space, shared, {}, open, {.is_kept = true, .growth_to_probe = 4},
                                   expanded, {memory});
  REQUIRE(answer);
  CHECK(answer->verdict.distance == 5);
  CHECK(open.own_ball->ball().radius() == 2);
}

}  // namespace
}  // namespace strata::puzzles
