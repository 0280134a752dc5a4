#include <map>
#include <set>

#include "puzzles/builtin/families.hpp"
#include "puzzles/encoding/model_space.hpp"
#include "puzzles/sampling/draw_cases.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/random_model.hpp"

namespace strata::puzzles {
namespace {

/// A start and an end. One of them is the goal unless pairs are drawn.
using DrawnCase = std::pair<State, State>;
constexpr int kNoPath = -1;

std::vector<DrawnCase> drawn(const Model& model, const DrawRequest& request,
                             Method method = Method::automatic, unsigned threads = 2) {
  detail::MemoryBudget memory;
  std::vector<DrawnCase> cases;
  const auto take = [&](std::uint64_t count, const StateMaker& make) {
    for (std::uint64_t i = 0; i < count; ++i) {
      auto& [start, end] = cases.emplace_back(model.goal, model.goal);
      if (request.pairs) {
        make(2 * i, start);
        make(2 * i + 1, end);
      } else {
        make(i, model.cases_are_targets ? end : start);
      }
    }
  };
  detail::with_threads(threads, [&] { draw_cases(model, request, method, {memory}, take); });
  return cases;
}

/// How many of the cases have each distance, by the oracle.
std::map<int, int> distances_of(const Model& model, const std::vector<DrawnCase>& cases) {
  std::map<int, int> counts;
  for (const auto& [start, end] : cases) {
    const bool banned = is_banned(model, start) || is_banned(model, end);
    const auto path = banned ? std::nullopt : testing::oracle_path(model, start, end);
    ++counts[path ? static_cast<int>(path->size()) : kNoPath];
  }
  return counts;
}

std::size_t different(const std::vector<DrawnCase>& cases) {
  return std::set(cases.begin(), cases.end()).size();
}

TEST_CASE("drawn cases and pairs have each depth equally often, by any method") {
  for (std::uint64_t seed = 0; seed < testing::kModelShapes; ++seed) {
    const Model model = testing::random_model(seed);
    if (testing::oracle_census(model, model.goal, outward_of(model), 3).layers.size() < 4) continue;
    for (const bool pairs : {false, true}) {
      CAPTURE(seed, pairs);
      const DrawRequest request{.cases = 12, .seed = seed, .depths = {{1, 3}}, .pairs = pairs};
      const auto cases = drawn(model, request);
      CHECK(distances_of(model, cases) == std::map<int, int>{{1, 4}, {2, 4}, {3, 4}});
      CHECK((cases == drawn(model, request, Method::hashed, 1)));
    }
  }
}

TEST_CASE("a walk ends within its length of the goal, on any number of threads") {
  for (std::uint64_t seed = 0; seed < testing::kModelShapes; ++seed) {
    const Model model = testing::random_model(seed);
    for (const bool pairs : {false, true}) {
      CAPTURE(seed, pairs);
      const DrawRequest request{.cases = 8, .seed = seed, .pairs = pairs, .walks = {{2, 3}}};
      const auto cases = drawn(model, request);
      const std::map<int, int> distances = distances_of(model, cases);
      CHECK(distances.begin()->first != kNoPath);
      CHECK(distances.rbegin()->first <= 3);
      CHECK((cases == drawn(model, request, Method::hashed, 1)));
    }
  }
}

TEST_CASE("a walk undoes its last step only at a dead end") {
  // The 12 states of this board make a ring, and the 3 of that one a line.
  const Model ring = built_in("sliding:2x2");
  const Model line = built_in("sliding:1x3");
  using Counts = std::map<int, int>;
  CHECK(distances_of(ring, drawn(ring, {.cases = 30, .walks = {{5, 5}}})) == Counts{{5, 30}});
  CHECK(distances_of(line, drawn(line, {.cases = 30, .walks = {{3, 3}}})) == Counts{{1, 30}});
  CHECK(distances_of(ring, drawn(ring, {.cases = 7, .distinct = true, .walks = {{0, 3}}})) ==
        Counts{{0, 1}, {1, 2}, {2, 2}, {3, 2}});
  CHECK_THROWS_WITH(drawn(ring, {.cases = 8, .distinct = true, .walks = {{0, 3}}}),
                    ContainsSubstring("only 7"));
  CHECK(distances_of(ring, drawn(ring, {.cases = 8, .unsolvable = 0.25, .walks = {{4, 4}}})) ==
        Counts{{kNoPath, 2}, {4, 6}});
}

TEST_CASE("just the share that is asked for has no solution") {
  using testing::ModelMaker;
  for (const Model& model : {built_in("sliding:2x3"), ModelMaker(1).set("aabbcc").turns(1).model(),
                             ModelMaker(2).set("12345").turns(2).ban().ban().model(),
                             ModelMaker(3).set("1234.").slides(0, false).model(),
                             ModelMaker(4).set("123", 3).turns(1).model()}) {
    for (const bool pairs : {false, true}) {
      CAPTURE(model.name, pairs);
      const auto cases = drawn(model, {.cases = 20, .unsolvable = 0.25, .pairs = pairs});
      CHECK(cases.size() == 20);
      CHECK(distances_of(model, cases)[kNoPath] == 5);
    }
  }
  CHECK_THROWS_WITH(drawn(built_in("burnt:20"), {.cases = 9, .unsolvable = 0.5}),
                    ContainsSubstring("every arrangement"));
}

TEST_CASE("distinct cases go up to the last that exists") {
  const Model model = built_in("sliding:2x3");
  const std::vector<std::pair<DrawRequest, std::uint64_t>> totals{
      {{}, 360},
      {{.unsolvable = 1}, 360},
      {{.depths = {{0, 3}}}, 1 + 2 + 3 + 5},
      // Of the hole's six places, four have two moves and two have three.
      {{.depths = {{0, 1}}, .pairs = true}, 360 + 60 * 14}};
  for (auto [request, total] : totals) {
    request.distinct = true;
    request.cases = total;
    CHECK(different(drawn(model, request)) == total);
    ++request.cases;
    CHECK_THROWS_WITH(drawn(model, request), ContainsSubstring("only " + std::to_string(total)));
  }
  const auto uneven = drawn(model, {.cases = 9, .depths = {{0, 3}}, .distinct = true});
  CHECK(distances_of(model, uneven) == std::map<int, int>{{0, 1}, {1, 2}, {2, 3}, {3, 3}});
}

TEST_CASE("a distance that no pair has is refused") {
  const Model model = built_in("sliding:2x3");
  CHECK(distances_of(model, drawn(model, {.cases = 5, .depths = {{21, 21}}, .pairs = true}))[21] ==
        5);
  CHECK_THROWS_WITH(drawn(model, {.cases = 5, .depths = {{3, 4'000'000'000}}, .pairs = true}),
                    ContainsSubstring("the farthest were 21 apart"));
}

}  // namespace
}  // namespace strata::puzzles
