#include "engine/core/context.hpp"
#include "puzzles/pairs/board_pair.hpp"
#include "puzzles/pairs/router.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/random_model.hpp"

namespace strata::puzzles {
namespace {

TEST_CASE("a pair of boards gets the oracle's first path, from tiles at both ends") {
  detail::MemoryBudget memory;
  std::size_t longest = 0;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const Model model = testing::ModelMaker(seed)
                            .set(seed < 6 ? "aaaabbbbb." : "aaaabbbb..")
                            .slides(seed % 4, seed % 3 != 0)
                            .model();
    const ModelSpace space(model);
    Random random(seed, 3);
    BoardPairSolver unlimited(space, {}, {memory});  // it reuses its planes
    for (unsigned turn = 0; turn < 6; ++turn) {
      CAPTURE(seed, turn);
      const State start = random_arrangement(model, random);
      const State end = turn == 0 ? start : random_arrangement(model, random);
      const auto expected = testing::oracle_path(model, start, end);
      const auto length = static_cast<std::uint32_t>(expected ? expected->size() : 9);
      for (const auto limit : {std::optional<std::uint32_t>(), {length}, {length - 1}}) {
        const detail::Question question{{.max_depth = limit}};
        std::vector<MoveId> path;
        std::optional<detail::Verdict> verdict;
        detail::with_threads(1 + turn % 3, [&] {
          BoardPairSolver limited(space, question, {memory});
          verdict =
              (limit ? limited : unlimited)
                  .solve(space.codec().pack(start).data(), space.codec().pack(end).data(), path);
        });
        REQUIRE(verdict);
        const detail::Verdict right = question.at(expected ? length : detail::kOutside);
        CHECK(verdict->status == right.status);
        CHECK(path == (right.status == Status::solved ? *expected : std::vector<MoveId>()));
        longest = std::max(longest, path.size());
      }
    }
  }
  CHECK(longest > 20);
}

TEST_CASE("pairs are routed by whichever end they share") {
  const Model model = testing::ModelMaker(1).set("aaaaaaabbbbbbbb.").slides(3).model();
  const ModelSpace space(model);
  Random random(1, 4);
  const auto any = [&] { return space.codec().pack(random_arrangement(model, random))[0]; };
  const Word start = any();
  const Word end = any();
  Cases cases;
  for (std::uint32_t place = 0; place < 20; ++place) {
    cases.pairs.push_back(place);
    cases.keys.push_back(place % 2 == 0 ? start : any());
    cases.ends.push_back(place % 2 == 0 ? any() : end);
  }
  const Routes routes = Router(space).route(cases);
  REQUIRE(routes.size() == 2);
  for (const auto& [root, route] : routes) {
    CHECK(route.places.size() == 10);
    CHECK(route.places[0] == (root.outward == Direction::forward ? 0 : 1));
  }
}

}  // namespace
}  // namespace strata::puzzles
