// The work that a tiled search in memory leaves out, and the ways in which it cuts up the rest.
#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "puzzles/model/moves.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/subject.hpp"

namespace strata::testing {
namespace {

TEST_CASE("a thin layer is pushed, and touches far less than a plane") {
  const Subject subject("cube222");
  const Outcome outcome = subject.explore({.max_depth = 4});
  CHECK(outcome.census.layers == std::vector<std::uint64_t>{1, 9, 54, 321, 1847});
  for (const LayerReport& layer : outcome.reports) {
    CHECK(static_cast<double>(layer.bytes_touched) < subject.plane_bytes() / 2);
  }
}

TEST_CASE("pushed layers can be visited, and keep out of banned tiles") {
  std::size_t pushed = 0;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const Subject subject(ModelMaker(seed).set("123456").set("aab", 3).turns(3).ban().model());
    if (!subject.space.tiling().build || subject.space.graph().longest_undo() != 1) continue;
    ++pushed;
    const Outcome tiled = subject.explore({.antipodes = 4});
    const Outcome hashed = subject.explore({.method = Method::hashed, .antipodes = 4});
    CHECK(tiled.census.layers == hashed.census.layers);
    CHECK(tiled.antipodes == hashed.antipodes);
  }
  CHECK(pushed > 0);
}

TEST_CASE("a search that has found all of the group makes no last pass") {
  // Only the even orders are reached, so no tile is ever full.
  puzzles::Model model = ModelMaker(0).set("123456").model();
  for (puzzles::Slot first = 0; first < 4; ++first) {
    puzzles::Move& move = model.moves.emplace_back(puzzles::identity_move(model.slots()));
    std::ranges::rotate(&move.takes[first], &move.takes[first + 1], &move.takes[first + 2] + 1);
  }
  const Subject subject(model);
  const Outcome outcome = subject.explore({});
  CHECK(outcome.census.layers == subject.oracle_layers());
  CHECK(outcome.census.complete);
  CHECK(outcome.reports.back().states == 0);
  CHECK(outcome.reports.back().bytes_touched == 0);
}

TEST_CASE("long runs of rests are pulled in blocks, and a few sources at a time") {
  for (const puzzles::Model& model :
       {ModelMaker(1).set("12345").set("abc", 3).set("ab", 2).turns(4).model(),
        ModelMaker(2).set("12345").set(std::string(11, 'a'), 2).turns(6).model()}) {
    const Subject subject(model);
    CHECK(subject.explore({}).census.layers ==
          subject.explore({.method = Method::ranked}).census.layers);
  }
}

}  // namespace
}  // namespace strata::testing
