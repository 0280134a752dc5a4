#include "puzzles/short/factoriser.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "puzzles/encoding/key_codec.hpp"
#include "puzzles/model/goals.hpp"
#include "puzzles/model/moves.hpp"
#include "puzzles/short/finders.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/random_model.hpp"

namespace strata::testing {
namespace {

using namespace puzzles;

constexpr double kFactoringWork = 1e5;

State after_path(const Model& model, State state, const detail::Path& path) {
  for (const detail::MoveId move : path) state = apply(model, model.moves[move], state);
  return state;
}

detail::Path random_walk(const Model& model, std::size_t moves, Random& random) {
  detail::Path path(moves);
  for (detail::MoveId& move : path)
    move = static_cast<detail::MoveId>(random.below(model.moves.size()));
  return path;
}

/// Random arrangements have a path if the oracle reaches them, and only then.
void check_factoring_against_oracle(const Model& model, Random& random) {
  std::vector<State> matches;
  for (const State& goal : goals_of(model)) {
    for_each_match(model, goal, [&](const State& match) {
      matches.push_back(match);
      return true;
    });
  }
  const OracleCensus census = oracle_census(model, matches, detail::Direction::backward);
  detail::MemoryBudget memory;
  const detail::Context context{memory};
  const Factoriser factoriser(model, context);
  for (std::size_t i = 0; i < 40; ++i) {
    const State state = i % 2 == 0 ? random_arrangement(model, random)
                                   : after_path(model, model.goal, random_walk(model, 50, random));
    const auto path =
        factoriser.solve(state, kFactoringWork, context, random_walk(model, i % 3, random));
    REQUIRE(path.has_value() == census.depths.contains(state));
    if (path) REQUIRE(meets_a_goal(model, after_path(model, state, *path)));
  }
}

State with_random_wildcards(const Model& model, Random& random) {
  State pattern = random_arrangement(model, random);
  for (std::size_t slot = 0; slot < pattern.size(); ++slot) {
    const Cell cell = pattern[slot];
    pattern[slot] =
        goal_cell(model, model.set_of(slot), random.below(3) == 0 ? kAnyLabel : cell.label,
                  random.below(3) == 0 ? kAnyTwist : cell.twist);
  }
  return pattern;
}

/// The length of the path for one long scramble.
std::size_t factored_length(const Model& model) {
  Random random(1, 0);
  const State state = after_path(model, model.goal, random_walk(model, 5001, random));
  detail::MemoryBudget memory;
  const detail::Context context{memory};
  const auto path = Factoriser(model, context).solve(state, kFactoringWork, context);
  REQUIRE(path);
  REQUIRE(meets_a_goal(model, after_path(model, state, *path)));
  return path->size();
}

/// One set, whose moves take slot `i` from `source(move, i)`. Each has its inverse.
template <class Source>
Model model_of_sources(const std::vector<std::string>& labels, std::size_t moves, Source source) {
  Model model;
  model.add_set("pieces", labels);
  for (std::size_t move = 0; move < moves; ++move) {
    std::vector<Slot> takes(labels.size());
    for (std::size_t slot = 0; slot < labels.size(); ++slot)
      takes[slot] = static_cast<Slot>(source(move, slot));
    model.moves.push_back(permutation_move("M", takes));
    model.moves.push_back(inverse(model, model.moves.back()));
  }
  return model;
}

/// Move 0 shifts a ring, and move 1 swaps its first two.
std::size_t ring_source(std::size_t move, std::size_t slot, std::size_t ring) {
  return move == 0 ? (slot + 1) % ring : slot < 2 ? 1 - slot : slot;
}

TEST_CASE("factoring finds a path from just the states that have one") {
  for (std::uint64_t seed = 0; seed < 4 * kModelShapes; ++seed) {
    Model model = random_model(seed);
    if (!Factoriser::fits(model)) continue;
    INFO(model.name);
    model.cases_are_targets = false;
    Random random(seed, 1);
    if (seed / kModelShapes % 2 == 1) {
      set_goals(model,
                {with_random_wildcards(model, random), with_random_wildcards(model, random)});
    }
    check_factoring_against_oracle(model, random);
  }
}

TEST_CASE("factoring ties the twists and parities of several orbits together") {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    INFO(seed);
    ModelMaker make(seed);
    make.set("1234567", 3).set(seed % 2 == 0 ? "aabbccdd" : "12345678", 4).set("12345");
    if (seed % 3 == 0) make.ignoring_a_twist();
    CHECK(factored_length(make.turns(3).idle_moves().model()) < 20'000);
  }
}

TEST_CASE("factoring sees through linked orbits, hidden pieces and blocks") {
  constexpr std::size_t kRing = 14;
  std::vector<std::string> labels = numbered_labels(2 * kRing);
  if (GENERATE(false, true)) {
    for (std::size_t slot = 0; slot < labels.size(); ++slot) labels[slot] = labels[slot / 3 * 3];
  }
  const auto in_step = [](std::size_t move, std::size_t slot) {
    return slot / kRing * kRing + ring_source(move, slot % kRing, kRing);
  };
  const auto with_flip = [&](std::size_t move, std::size_t slot) {
    return move < 2 ? in_step(move, slot) : slot % kRing == 0 ? kRing - slot : slot;
  };
  const auto two_blocks = [](std::size_t move, std::size_t slot) {
    if (move == 2) return (slot + kRing) % (2 * kRing);
    return slot < kRing ? ring_source(move, slot, kRing) : slot;
  };
  CHECK(factored_length(model_of_sources(labels, 2, in_step)) < 300);
  CHECK(factored_length(model_of_sources(labels, 3, with_flip)) < 600);
  CHECK(factored_length(model_of_sources(labels, 3, two_blocks)) < 600);
}

TEST_CASE("factoring presses each of many switches at most once") {
  const Model model = ModelMaker(1).set(std::string(40, 'a'), 2).twists(30).model();
  CHECK(factored_length(model) <= 30);
}

TEST_CASE("factoring sets up cycles that are too far away for its table") {
  const Model model = model_of_sources(
      numbered_labels(90), 2,
      [](std::size_t move, std::size_t slot) { return ring_source(move, slot, 90); });
  CHECK(factored_length(model) < 12'000);
}

TEST_CASE("factoring undoes a one-way move of huge order by a detour") {
  Model model;
  model.add_set("pieces", numbered_labels(100));
  std::vector<Slot> takes;
  for (const std::size_t length : {2, 3, 5, 7, 11, 13, 17, 19, 23}) {
    const std::size_t first = takes.size();
    for (std::size_t i = 1; i <= length; ++i)
      takes.push_back(static_cast<Slot>(first + i % length));
  }
  model.moves.push_back(permutation_move("A", takes));
  Random(1, 0).shuffle(std::span(takes));
  model.moves.push_back(permutation_move("B", takes));
  REQUIRE(order(model, model.moves[0]) == 223'092'870);
  CHECK(factored_length(model) < 1'000'000);
}

TEST_CASE("factoring solves a group that has no 3-cycle") {
  // The Mathieu group M12, from two shuffles of a pack of cards.
  const auto shuffles = [](std::size_t move, std::size_t slot) {
    return move == 0 ? 11 - slot : slot < 6 ? 11 - 2 * slot : 2 * (slot - 6);
  };
  CHECK(factored_length(model_of_sources(numbered_labels(12), 2, shuffles)) < 60);
  std::vector<std::string> labels(6, "a");
  labels.resize(11, "b");
  labels.emplace_back("c");
  Random random(0, 0);
  check_factoring_against_oracle(model_of_sources(labels, 2, shuffles), random);
}

TEST_CASE("both finders reach the one goal of several that parity allows") {
  Model model = model_of_sources(numbered_labels(7), 2, [](std::size_t move, std::size_t slot) {
    return move == 0 ? (slot + 1) % 7 : slot < 3 ? (slot + 1) % 3 : slot;
  });
  State swapped = model.goal;
  std::swap(swapped[0], swapped[1]);
  set_goals(model, {model.goal, swapped});
  detail::MemoryBudget memory;
  const detail::Context context{memory};
  const Finder finder =
      GENERATE(&phase_finder, &factor_finder)(std::make_shared<Model>(model), context);
  std::vector<State> states;
  for (Random random(0, 0); states.size() < 12;)
    states.push_back(random_arrangement(model, random));
  const auto path_from = [&](const State& state) {
    return finder->find(KeyCodec(model).pack(state).data(), {kFactoringWork}, context);
  };
  std::vector<std::optional<detail::Path>> paths(states.size());
  for_each_index(context, {"cases", states.size()},
                 [&](std::size_t i) { paths[i] = path_from(states[i]); });
  for (std::size_t i = 0; i < states.size(); ++i) {
    REQUIRE(paths[i]);
    CHECK(meets_a_goal(model, after_path(model, states[i], *paths[i])));
    CHECK(paths[i] == path_from(states[i]));
  }
}

TEST_CASE("factoring keeps a draft that solves the case") {
  const Model model = ModelMaker(2).set("aabbccdde", 2).set("1234567").turns(3).model();
  detail::MemoryBudget memory;
  const detail::Context context{memory};
  const State state = apply(model, inverse(model, model.moves[0]), model.goal);
  CHECK(Factoriser(model, context).solve(state, kFactoringWork, context, {0}) == detail::Path{0});
}

}  // namespace
}  // namespace strata::testing
