#include "engine/core/context.hpp"
#include "engine/search/meeting.hpp"
#include "puzzles/rules/puzzle.hpp"
#include "puzzles/short/rooted_space.hpp"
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
                            .slides(seed % 4)
                            .model();
    const ModelSpace space(model);
    Random random(seed, 3);
    detail::TiledMeeting meeting;  // it reuses its planes
    for (unsigned turn = 0; turn < 6; ++turn) {
      CAPTURE(seed, turn);
      const State start = random_arrangement(model, random);
      const State end = random_arrangement(model, random);
      const std::vector<Word> key = space.codec().pack(start);
      const RootedSpace round_end(space, space.codec().pack(end), Direction::backward);
      REQUIRE(round_end.tiling_class() != 0);
      if (start == end || round_end.excludes(key.data())) continue;
      const auto expected = testing::oracle_path(model, start, end);
      const auto length = static_cast<std::uint32_t>(expected ? expected->size() : 9);
      for (const auto limit : {std::optional<std::uint32_t>(), {length}, {length - 1}}) {
        const detail::Question question{{.max_depth = limit}};
        detail::OpenCase open{key.data()};
        detail::CaseAnswer answer;
        detail::with_threads(1 + turn % 3,
                             [&] { answer = meeting.run(round_end, question, open, {memory}); });
        const detail::Verdict right = question.at(expected ? length : detail::kOutside);
        CHECK(answer.verdict.status == right.status);
        CHECK(answer.moves == (right.status == Status::solved ? *expected : std::vector<MoveId>()));
        longest = std::max(longest, answer.moves.size());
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
  detail::MemoryBudget memory;
  const std::vector<Route> routes = permutation_router(model, {}, {memory})->route(cases);
  REQUIRE(routes.size() == 2);
  for (const Route& route : routes) {
    CHECK(route.places.size() == 10);
    CHECK(route.places[0] == (route.target.outward == Direction::forward ? 0 : 1));
  }
}

}  // namespace
}  // namespace strata::puzzles
