#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <span>
#include <string>
#include <vector>

#include "engine/plan/batch_solver.hpp"
#include "engine/search/shorten.hpp"
#include "puzzles/builtin/families.hpp"
#include "puzzles/short/finders.hpp"
#include "puzzles/short/rooted_space.hpp"
#include "puzzles/short/subgroup_chain.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/random_model.hpp"

namespace strata::puzzles {
namespace {

constexpr double kLittleEffort = 0.001;

Answers short_answers(const ModelSpace& space, const std::vector<State>& states,
                      const Options& options, bool tries_exact) {
  std::vector<Word> keys;
  for (const State& state : states)
    std::ranges::copy(space.codec().pack(state), std::back_inserter(keys));
  detail::MemoryBudget memory(1 << 28);
  detail::Question question{options};
  question.tries_exact = tries_exact;
  const RootedSpace rooted(space);
  Answers answers;
  detail::with_threads(options.threads, [&] {
    detail::BatchSolver(rooted, question, {memory}).solve(keys, 0, answers);
  });
  return answers;
}

/// With the exact searches off, on every state of a small space or a spread of so many.
void check_both_bounds(const Model& model, Direction outward, std::size_t most_states) {
  const testing::OracleCensus census = testing::oracle_census(model, model.goal, outward);
  std::vector<State> states;
  for (std::size_t i = 0; const auto& [state, depth] : census.depths) {
    if (i++ % detail::divide_up(census.depths.size(), most_states) == 0) states.push_back(state);
  }
  const Answers answers = short_answers(ModelSpace(model, model.goal, outward), states,
                                        {.effort = kLittleEffort}, false);
  auto move = answers.moves.begin();
  for (std::size_t i = 0; i < states.size(); ++i) {
    const Verdict verdict = answers.verdicts[i];
    const std::uint32_t depth = census.depths.at(states[i]);
    const bool is_bracketed = verdict.status == Status::solved
                                  ? verdict.distance == depth
                                  : verdict.status == Status::bounded &&
                                        verdict.at_least <= depth && depth <= verdict.distance &&
                                        verdict.at_least < verdict.distance;
    if (!is_bracketed)
      FAIL("state " << i << " at " << depth << " has " << verdict.at_least << ".."
                    << verdict.distance);
    State state = outward == Direction::forward ? model.goal : states[i];
    for (const auto end = move + verdict.distance; move != end; ++move) {
      if (!is_legal(model, model.moves[*move], state))
        FAIL("state " << i << " has an illegal move");
      state = apply(model, model.moves[*move], state);
    }
    REQUIRE(state == (outward == Direction::forward ? states[i] : model.goal));
  }
}

TEST_CASE("short: both bounds hold on whole small spaces", "[short]") {
  const std::string name =
      GENERATE("pancake:5", "burnt:3", "lrx:5", "lx:5", "topspin:6", "sliding:2x3");
  INFO(name);
  check_both_bounds(built_in(name), Direction::backward, SIZE_MAX / 2);
}

TEST_CASE("short: both bounds hold on random puzzles, to the goal and from it", "[short]") {
  const std::uint64_t seed = GENERATE(range(std::uint64_t{0}, 2 * testing::kModelShapes));
  CAPTURE(seed);
  check_both_bounds(testing::random_model(seed),
                    seed % 3 == 0 ? Direction::forward : Direction::backward, 12);
}

TEST_CASE("short: an answer depends on neither the threads nor the other cases", "[short]") {
  const Model model = built_in("topspin:14");
  const ModelSpace space(model);
  Random random(1, 0);
  std::vector<State> states;
  states.reserve(3);
  while (states.size() < 3) states.push_back(testing::scrambled(model, model.goal, 500, random));
  const Answers together = short_answers(space, states, {.threads = 4, .effort = 0.01}, true);
  REQUIRE(together.has(Status::bounded));
  const Answers alone = short_answers(space, {states.back()}, {.threads = 1, .effort = 0.01}, true);
  CHECK(alone.verdicts[0].at_least == together.verdicts.back().at_least);
  CHECK(std::ranges::equal(alone.moves,
                           std::span(together.moves).last(together.verdicts.back().distance)));
}

TEST_CASE("short: a chain of subgroups is found from the cube's moves", "[short]") {
  const Model model = built_in("cube333");
  detail::MemoryBudget memory;
  const auto has_two_phases = [](const SubgroupChain& chain) {
    // Kociemba's subgroup has ten moves and 19,508,428,800 states.
    return std::ranges::any_of(chain, [](const Subgroup& group) {
      return group.moves.size() == 10 && std::abs(group.digits - 10.2902) < 1e-3;
    });
  };
  CHECK(std::ranges::any_of(fine_chains(PointPuzzle(model), {memory}), has_two_phases));
}

TEST_CASE("short: shortening a wandering path on a small space makes it a shortest one",
          "[short]") {
  const Model model = built_in("lrx:5");
  const ModelSpace space(model);
  const testing::OracleCensus census =
      testing::oracle_census(model, model.goal, Direction::backward);
  detail::MemoryBudget memory;
  Random random(2, 0);
  for (int trial = 0; trial < 20; ++trial) {
    const State start = random_arrangement(model, random);
    Path path;
    for (State state = start; state != model.goal;) {
      state = apply(
          model,
          model.moves[path.emplace_back(static_cast<MoveId>(random.below(model.moves.size())))],
          state);
    }
    const std::vector<Word> key = space.codec().pack(start);
    const Path shorter = shorten(space, key.data(), path, 1e8, {memory});
    CHECK(reaches_seed(space, key.data(), shorter));
    CHECK(shorter.size() == census.depths.at(start));
  }
}

}  // namespace
}  // namespace strata::puzzles
