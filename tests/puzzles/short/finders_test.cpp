// The finders for pancakes and for any model.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "puzzles/builtin/families.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/finder_subject.hpp"

namespace strata::puzzles {
namespace {

TEST_CASE("the gap beam finds shortest paths for small stacks") {
  for (const std::string name : {"pancake:2", "pancake:6", "burnt:4"}) {
    const testing::FinderSubject subject(built_in_puzzle(name, {}).model);
    for (const auto& [state, depth] :
         testing::oracle_census(subject.model, {subject.model.goal}, Direction::backward).depths) {
      REQUIRE(subject.length(state, {.nanoseconds = 1e7, .enough = depth}) == depth);
    }
  }
}

TEST_CASE("the gap beam takes about one flip for each pancake") {
  Random random(1, 0);
  for (const auto& [name, most] : {std::pair("pancake:50", 54U), {"burnt:30", 40U}}) {
    const testing::FinderSubject subject(built_in_puzzle(name, {}).model);
    const State state = random_arrangement(subject.model, random);
    const std::size_t length = subject.length(state, {.nanoseconds = 2e7});
    CHECK(length <= most);
    // It stops at a path that is enough, however much work it is allowed.
    CHECK(subject.length(state, {.nanoseconds = 1e18, .enough = 2 * most}) >= length);
    CHECK(!subject.find(state, {.nanoseconds = 1e18, .to_beat = 10}));
  }
}

TEST_CASE("the reversal beam takes fewer reversals than there are pieces") {
  Random random(1, 0);
  for (const auto& [name, most] :
       {std::pair("reversals:2", 1U), {"reversals:5", 4U}, {"reversals:40", 33U}}) {
    const testing::FinderSubject subject(built_in_puzzle(name, {}).model);
    for (int i = 0; i < 4; ++i)
      CHECK(subject.length(random_arrangement(subject.model, random), {.nanoseconds = 1e7}) <=
            most);
  }
}

TEST_CASE("phase beams do as well on a state as on its inverse") {
  for (const std::string name : {"lrx:14", "burnt:10"}) {
    testing::FinderSubject subject(built_in_puzzle(name, {}).model);
    const Model& model = subject.model;
    subject.finder = phase_finder(std::make_shared<const Model>(model), subject.context);
    Random random(3, 0);
    for (int i = 0; i < 4; ++i) {
      // So little work buys only the first narrow beams.
      constexpr detail::PathRequest kNarrowBeams{.nanoseconds = 1e4};
      const State state = testing::scrambled(model, model.goal, 1000, random);
      const detail::Path path = subject.find(state, kNarrowBeams).value();
      State inverse = model.goal;
      for (const detail::MoveId move : path) inverse = apply(model, model.moves[move], inverse);
      CHECK(subject.length(inverse, kNarrowBeams) == path.size());
    }
  }
}

TEST_CASE("the distance beam solves models of every shape") {
  for (std::uint64_t seed = 0; seed < 2 * testing::kModelShapes; ++seed) {
    CAPTURE(seed);
    testing::FinderSubject subject(testing::random_model(seed));
    subject.finder = distance_finder(subject.space, subject.context);
    const auto depths =
        testing::oracle_census(subject.model, {subject.model.goal}, Direction::backward, 8).depths;
    Random random(seed, 0);
    for (const auto& [state, depth] : depths) {
      if (random.below(depths.size()) < 3)
        CHECK(subject.length(state, {.nanoseconds = 1e9, .enough = depth}) == depth);
    }
  }
}

TEST_CASE("the distance beam follows its score to a far goal") {
  Model model = built_in_puzzle("sliding:4x4", {}).model;
  model.bans.push_back({15, 0});
  State other = model.goal;
  std::fill(other.begin() + 12, other.end(), kAnyCell);
  set_goals(model, {model.goal, other});
  const testing::FinderSubject subject(model);
  Random random(2, 0);
  const State state = testing::scrambled(model, model.goal, 20'000, random);
  const std::size_t length = subject.length(state, {.nanoseconds = 3e7});
  CHECK(length > 25);
  CHECK(length < 100);
}

}  // namespace
}  // namespace strata::puzzles
