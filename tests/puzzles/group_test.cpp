// Groups too large to search, against their known orders and against each other's proofs.
#include <algorithm>
#include <array>
#include <cstdlib>

#include "puzzles/builtin/families.hpp"
#include "puzzles/encoding/model_space.hpp"
#include "puzzles/group/factoring.hpp"
#include "puzzles/group/parity_bound.hpp"
#include "puzzles/group/reachability.hpp"
#include "puzzles/group/stabiliser_chain.hpp"
#include "tests/puzzles/group_examples.hpp"
#include "tests/support/catch.hpp"

namespace strata::puzzles::group_examples {
namespace {

mpz_class factorial_of(unsigned number) { return factorial(mpz_class(number)); }

std::optional<mpz_class> proved_count(const Model& model, Effort effort = Effort::quick) {
  const auto proof = Reachability::of(model, model.goal, effort);
  return proof ? proof->count() : std::nullopt;
}

/// Cycles are numbered from 1, as in the literature.
using Cycles = std::vector<std::vector<std::size_t>>;

Model generated_by(std::size_t points, const std::vector<Cycles>& generators) {
  Model model;
  model.add_set("points", cycling_labels(points, points));
  for (const Cycles& cycles : generators) {
    Move& move = model.moves.emplace_back(identity_move(points));
    for (std::vector<std::size_t> cycle : cycles) {
      for (std::size_t& point : cycle) --point;
      add_cycle(move, cycle);
    }
  }
  return model;
}

/// Every layer of a cube turns, and every sticker is a piece. Only the outer layers if `faces`.
Model sticker_cube(int side, bool faces) {
  using Point = std::array<int, 3>;
  std::vector<Point> stickers;
  for (int axis = 0; axis < 3; ++axis) {
    for (int index = 0; index < 2 * side * side; ++index) {
      Point& point = stickers.emplace_back();
      point[axis] = index % 2 == 0 ? side : -side;
      point[(axis + 1) % 3] = 2 * (index / 2 % side) - side + 1;
      point[(axis + 2) % 3] = 2 * (index / 2 / side) - side + 1;
    }
  }
  Model model = generated_by(stickers.size(), {});
  for (int axis = 0; axis < 3; ++axis) {
    for (int layer = 1 - side; layer < side; layer += faces ? 2 * side - 2 : 2) {
      Move& move = model.moves.emplace_back(identity_move(stickers.size()));
      for (std::size_t slot = 0; slot < stickers.size(); ++slot) {
        Point point = stickers[slot];
        if (std::clamp(point[axis], 1 - side, side - 1) != layer) continue;
        point[(axis + 1) % 3] = stickers[slot][(axis + 2) % 3];
        point[(axis + 2) % 3] = -stickers[slot][(axis + 1) % 3];
        move.takes[slot] = static_cast<Slot>(std::ranges::find(stickers, point) - stickers.begin());
      }
    }
  }
  return model;
}

/// Two sets of equal size, which half of the time are permuted in lockstep.
Model random_twin_sets(Random& random) {
  const std::size_t size = 8 + random.below(2);
  Model model;
  for (int set = 0; set < 2; ++set) {
    model.add_set("set", cycling_labels(size, size), static_cast<unsigned>(1 + random.below(6)));
  }
  const bool in_lockstep = random.below(2) == 0;
  const bool twists_together = random.below(4) == 0;
  for (int moves = 0; moves < 3; ++moves) {
    Move& move = model.moves.emplace_back(random_move(model, random));
    for (std::size_t slot = 0; slot < size; ++slot) {
      if (in_lockstep) move.takes[size + slot] = static_cast<Slot>(size + move.takes[slot]);
      if (twists_together) move.twists[slot] = move.twists[0];
    }
  }
  return model;
}

TEST_CASE("random numbers are the same everywhere, and streams differ") {
  CHECK(Random(0, 0).next() == 0x568A9B0B1A2C05EC);
  CHECK(Random(7, 9).below(1'000'000) == 187158);
  CHECK(Random(1, 2).next() != Random(2, 1).next());
}

TEST_CASE("a bound near the size of the word does not bias random numbers") {
  // Without rejection, multiples of 3 would come up half of the time.
  Random random(6, 0);
  int multiples = 0;
  for (int draw = 0; draw < 3000; ++draw) {
    multiples += random.below(std::uint64_t{3} << 62) % 3 == 0 ? 1 : 0;
  }
  CHECK(std::abs(multiples - 1000) < 100);
}

TEST_CASE("the built-in puzzles are counted with little effort") {
  const auto [name, states] = GENERATE(table<const char*, mpz_class>({
      {"knights", 67'603'900},
      {"msquare", 40'320},
      {"cube222", 3'674'160},
      {"pancake:1", 1},
      {"pancake:13", factorial_of(13)},
      {"pancake:255", factorial_of(255)},
      {"burnt:8", 10'321'920},
      {"burnt:100", factorial_of(100) << 100},
      {"lrx:12", factorial_of(12)},
      {"lx:255", factorial_of(255)},
      {"topspin:11", factorial_of(11) / 2},
      {"topspin:20", factorial_of(20)},
      {"coxeter:200", factorial_of(200)},
      {"transpositions:100", factorial_of(100)},
      {"sliding:1x9", 9},
      {"sliding:2x2", 12},
      {"sliding:3x3", 181'440},
      {"sliding:4x4", factorial_of(16) / 2},
      {"sliding:16x16", factorial_of(256) / 2},
  }));
  CAPTURE(name);
  CHECK(proved_count(built_in(name)) == states);
}

TEST_CASE("swapping two tiles makes the 15-puzzle impossible") {
  const Model model = built_in("sliding:4x4");
  const auto proof = Reachability::of(model, model.goal, Effort::quick);
  Random random(7, 0);
  for (int draw = 0; draw < 50; ++draw) {
    State state = proof->sample(random).value();
    CHECK_FALSE(proof->excludes(state));
    const std::size_t first = state[0].label == model.hole || state[1].label == model.hole ? 2 : 0;
    std::swap(state[first], state[first + 1]);
    CHECK(proof->excludes(state));
  }
}

TEST_CASE("primitive groups that are not giants get their own orders") {
  const Cycles eleven{{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}};
  const Cycles fours{{3, 7, 11, 8}, {4, 10, 5, 6}};
  const Cycles twos{{1, 12}, {2, 11}, {3, 6}, {4, 8}, {5, 9}, {7, 10}};
  CHECK(proved_count(generated_by(11, {eleven, fours})) == 7920);          // M11
  CHECK(proved_count(generated_by(12, {eleven, fours, twos})) == 95'040);  // M12
  CHECK(proved_count(built_in("cube222", {.only = {"U", "R"}})) == 29'160);
}

TEST_CASE("a cube made of stickers needs a long chain, and is bounded without one") {
  const Model cube = sticker_cube(3, true);
  CHECK(proved_count(cube, Effort::thorough) == mpz_class("43252003274489856000"));

  // With its centres all different, and in each of its 24 orientations.
  const Model larger = sticker_cube(4, false);
  const mpz_class corners = factorial_of(8) * 2187;
  CHECK(proved_count(larger, Effort::thorough) ==
        corners * factorial_of(24) * factorial_of(24) / 2);

  const auto bound = Reachability::of(larger, larger.goal, Effort::quick);
  REQUIRE(bound);
  Random random(8, 0);
  CHECK_FALSE(bound->is_exact());
  CHECK_FALSE(bound->sample(random));
  CHECK(bound->excludes(any_state(larger, random)));
  CHECK_FALSE(bound->excludes(apply(larger, larger.moves[1], larger.goal)));
}

TEST_CASE("a group is proved a giant just when its chain fills the parity bound") {
  int giants = 0;
  int others = 0;
  for (std::uint64_t stream = 0; stream < 200; ++stream) {
    CAPTURE(stream);
    Random random(9, stream);
    const Model model = random_twin_sets(random);
    for (const Factor& factor : factorise(model, model.goal, model.moves).factors) {
      const auto is_small = [](const SlotOrbit& orbit) {
        return orbit.slots > 1 && orbit.slots < 8;
      };
      if (std::ranges::any_of(factor.orbits, is_small)) continue;
      ProofBudget budget(1'000'000'000);
      const mpz_class bound = ParityBound(factor, budget).order();
      const bool is_giant = prove_giant(factor, budget);
      // A bound that cannot be reached makes the chain run to its end.
      REQUIRE(is_giant == (StabiliserChain::of(factor, bound + 1, budget)->order() == bound));
      ++(is_giant ? giants : others);
    }
  }
  CHECK(giants > 10);
  CHECK(others > 10);
}

TEST_CASE("a proof stops when it is asked to, and so does a space that needs one") {
  const Model model = built_in("cube333");
  std::stop_source source;
  source.request_stop();
  CHECK_THROWS_AS(
      Reachability::of(model, model.goal, Effort::thorough, nullptr, source.get_token()),
      Cancelled);
  const ModelSpace space(model, nullptr, source.get_token());
  CHECK_THROWS_AS(space.excludes(space.root()), Cancelled);
}

TEST_CASE("a proof that runs out of memory stays within it, and proves less") {
  // One long cycle, whose chain holds every power of it.
  Model model = board_of(600, 600, 0);
  model.moves.push_back(identity_move(model.slots()));
  std::ranges::rotate(model.moves[0].takes, model.moves[0].takes.begin() + 1);
  Random random(1, 1);
  detail::MemoryBudget roomy;
  auto proof = Reachability::of(model, model.goal, Effort::thorough, &roomy);
  CHECK(proof->count() == 600);
  CHECK(roomy.used() > std::size_t{600} * 600 * 2 * sizeof(Origin));
  proof = nullptr;
  CHECK(roomy.used() == 0);

  detail::MemoryBudget tight(1 << 20);
  const auto weaker = Reachability::of(model, model.goal, Effort::thorough, &tight);
  CHECK_FALSE(weaker->is_exact());
  CHECK_FALSE(weaker->excludes(apply(model, model.moves[0], model.goal)));
  CHECK_THROWS_AS(weaker->sample(random), OutOfMemory);
}

}  // namespace
}  // namespace strata::puzzles::group_examples
