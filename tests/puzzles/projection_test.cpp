#include "puzzles/model/projection.hpp"

#include <algorithm>
#include <map>

#include "puzzles/builtin/families.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/random_model.hpp"

namespace strata::puzzles {
namespace {

TEST_CASE("a projection's distances are the least of the states with each image") {
  const std::uint64_t seed = GENERATE(range(std::uint64_t{0}, 2 * testing::kModelShapes));
  CAPTURE(seed);
  const Model model = testing::random_model(seed);
  Random random(seed, 1);
  std::vector<LabelId> kept;
  for (std::size_t label = 0; label < model.labels.size(); ++label) {
    if (random.below(2) == 0) kept.push_back(static_cast<LabelId>(label));
  }
  const Projection projection =
      project(model, kept, random.below(2) == 0 ? OtherTwists::ignored : OtherTwists::kept);

  constexpr std::uint32_t kDepth = 7;
  const auto depths = [](const Model& of) {
    return testing::oracle_census(of, of.goal, detail::Direction::backward, kDepth).depths;
  };
  std::map<State, std::uint32_t> least;
  for (const auto& [state, depth] : depths(model)) {
    std::uint32_t& known = least.try_emplace(projection.image(state), depth).first->second;
    known = std::min(known, depth);
  }
  CHECK(least == depths(projection.model));
}

TEST_CASE("a projection merges the other pieces, but never the hole") {
  const Projection row = project(built_in("sliding:2x3"), std::vector<LabelId>{0, 2});
  CHECK(row.labels == std::vector<LabelId>{0, 1, 2, 1, 1, 3});
  CHECK(row.model.hole == 3);
  CHECK(project(built_in("cube222"), {}).model.sets[0].twists == 1);
  CHECK(project(built_in("cube222"), {}, OtherTwists::kept).model.sets[0].twists == 3);
}

}  // namespace
}  // namespace strata::puzzles
