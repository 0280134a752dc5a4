// Every claim about a random small model is compared with a search of it.
#include "puzzles/group/reachability.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "puzzles/builtin/families.hpp"
#include "tests/puzzles/group_examples.hpp"
#include "tests/support/catch.hpp"

namespace strata::puzzles::group_examples {
namespace {

constexpr std::uint64_t kRandomModels = 300;

/// Returns whether the proof claims to be exact.
bool check_against_search(const Model& model, Random& random) {
  const auto proof = Reachability::of(model, model.goal, Effort::thorough);
  if (!proof) return false;
  const std::set<State> reached = search_from(model, model.goal);
  REQUIRE(std::ranges::none_of(reached, [&](const State& each) { return proof->excludes(each); }));
  REQUIRE(proof->count().has_value() == proof->is_exact());
  if (proof->is_exact()) REQUIRE(*proof->count() == reached.size());

  std::size_t wrong_verdicts = 0;
  std::size_t wrong_samples = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const State state = any_state(model, random);
    if (proof->is_exact() && proof->excludes(state) == reached.contains(state)) ++wrong_verdicts;
    const std::optional<State> sample = proof->sample(random);
    if (sample ? !reached.contains(*sample) : proof->is_exact()) ++wrong_samples;
  }
  REQUIRE(wrong_verdicts == 0);
  REQUIRE(wrong_samples == 0);
  return proof->is_exact();
}

template <class MakeModel>
std::uint64_t count_exact_proofs(MakeModel make_model) {
  std::uint64_t exact = 0;
  for (std::uint64_t stream = 0; stream < kRandomModels; ++stream) {
    CAPTURE(stream);
    Random random(1, stream);
    exact += check_against_search(make_model(random), random) ? 1 : 0;
  }
  return exact;
}

/// A chi-squared test, with a margin of six standard deviations.
void check_samples_are_uniform(const Model& model) {
  constexpr double kDrawsForEachState = 30;
  const auto proof = Reachability::of(model, model.goal, Effort::quick);
  REQUIRE(proof);
  const std::set<State> reached = search_from(model, model.goal);
  const auto states = static_cast<double>(reached.size());
  std::map<State, double> draws;
  for (std::uint64_t draw = 0; static_cast<double>(draw) < kDrawsForEachState * states; ++draw) {
    Random random(2, draw);
    ++draws[proof->sample(random).value()];
  }
  REQUIRE(draws.size() == reached.size());
  double deviation = 0;
  for (const State& state : reached) {
    deviation += std::pow(draws[state] - kDrawsForEachState, 2) / kDrawsForEachState;
  }
  REQUIRE(deviation < states + 6 * std::sqrt(2 * states) + 6);
}

Model theta_graph(std::size_t colours) {
  Model model = board_of(6, colours, 1);
  for (std::size_t slot = 0; slot < 6; ++slot) add_edge(model, slot, (slot + 1) % 6);
  add_edge(model, 6, 0);
  add_edge(model, 6, 3);
  return model;
}

TEST_CASE("reachability is exact when pieces all differ and moves are always legal") {
  CHECK(count_exact_proofs([](Random& random) {
          return random_permutation_puzzle(random, false);
        }) == kRandomModels);
}

TEST_CASE("reachability is sound with identical pieces and ignored twists") {
  CHECK(count_exact_proofs([](Random& random) { return random_permutation_puzzle(random, true); }) >
        kRandomModels * 2 / 3);
}

TEST_CASE("reachability is exact on any graph with one hole and different pieces") {
  CHECK(count_exact_proofs([](Random& random) {
          return random_sliding_puzzle(random, 1, false);
        }) == kRandomModels);
}

TEST_CASE("reachability is sound on graphs with any pieces and any number of holes") {
  const std::size_t holes = GENERATE(0, 1, 2, 3);
  const bool look_alike = GENERATE(false, true);
  CHECK(count_exact_proofs([&](Random& random) {
          return random_sliding_puzzle(random, holes, look_alike);
        }) > kRandomModels / 4);
}

TEST_CASE("reachability is sound with one-way slides") {
  const std::size_t holes = GENERATE(1, 2);
  CHECK(count_exact_proofs([&](Random& random) {
          Model model = random_sliding_puzzle(random, holes, false);
          std::erase_if(model.moves, [&](const Move&) { return random.below(4) == 0; });
          return model;
        }) > kRandomModels / 10);
}

TEST_CASE("reachability claims nothing exact with bans, or with slides among other moves") {
  CHECK(count_exact_proofs([](Random& random) {
          Model model = random.below(2) == 0 ? random_permutation_puzzle(random, true)
                                             : random_sliding_puzzle(random, 1, false);
          model.bans.push_back({0, model.goal.back().label});
          return model;
        }) == 0);
  CHECK(count_exact_proofs([](Random& random) {
          Model model = random_sliding_puzzle(random, 1, false);
          model.moves.push_back(random_move(model, random));
          return model;
        }) == 0);
}

TEST_CASE("a state that one-way slides take to the goal is not excluded") {
  const Model model = built_in("sliding:2x3", {.only = {"d", "r"}});
  const auto proof = Reachability::of(model, model.goal, Effort::quick);
  REQUIRE(proof);
  CHECK_FALSE(proof->is_exact());
  const Model both_ways = built_in("sliding:2x3");
  for (const State& state : search_from(both_ways, model.goal)) CHECK_FALSE(proof->excludes(state));
}

TEST_CASE("the theta graph reaches a sixth of its states, which parity cannot explain") {
  const Model model = theta_graph(6);
  CHECK(Reachability::of(model, model.goal, Effort::quick)->count() == 840);
  Random random(3, 0);
  CHECK(check_against_search(model, random));
}

TEST_CASE("a second hole frees the 15-puzzle from parity, but not a ring from its order") {
  Model board = board_of(14, 14, 2);
  board.moves = built_in("sliding:4x4").moves;
  const auto proof = Reachability::of(board, board.goal, Effort::quick);
  REQUIRE(proof);
  CHECK(proof->count() == 10'461'394'944'000);

  Model ring = board_of(4, 4, 2);
  for (std::size_t slot = 0; slot < 6; ++slot) add_edge(ring, slot, (slot + 1) % 6);
  CHECK_FALSE(Reachability::of(ring, ring.goal, Effort::thorough));
}

TEST_CASE("samples are uniform over the reachable states") {
  for (const char* name : {"sliding:2x3", "burnt:3", "topspin:5", "lx:5"}) {
    CAPTURE(name);
    check_samples_are_uniform(built_in(name));
  }
  check_samples_are_uniform(built_in("cube222", {.only = {"U2", "R"}}));
  check_samples_are_uniform(theta_graph(6));
  check_samples_are_uniform(theta_graph(3));
  for (std::uint64_t stream = 0; stream < 40; ++stream) {
    CAPTURE(stream);
    Random random(4, stream);
    check_samples_are_uniform(random_permutation_puzzle(random, true));
    check_samples_are_uniform(random_sliding_puzzle(random, 1, true));
  }
}

TEST_CASE("the effort does not change the samples") {
  const Model model = built_in(GENERATE("knights", "cube222", "pancake:60", "topspin:11"));
  const auto quick = Reachability::of(model, model.goal, Effort::quick);
  const auto thorough = Reachability::of(model, model.goal, Effort::thorough);
  Random one(5, 0);
  Random other(5, 0);
  for (int draw = 0; draw < 20; ++draw) {
    CHECK(quick->sample(one).value() == thorough->sample(other).value());
  }
}

}  // namespace
}  // namespace strata::puzzles::group_examples
