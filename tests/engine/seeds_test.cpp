#include "tests/support/catch.hpp"
#include "tests/support/depth_collector.hpp"
#include "tests/support/methods.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/subject.hpp"

namespace strata::testing {
namespace {

TEST_CASE("a search from several seeds finds each state at its distance from the nearest",
          "[long]") {
  puzzles::Random random(1, 2);
  // The last has a hole that alternates, and enough tiles to be on disk.
  for (const puzzles::Model& model :
       {random_model(0), random_model(3), random_model(4), random_model(11), random_model(13),
        puzzles::built_in("sliding:3x3")}) {
    const Subject subject(model);
    INFO(model.name);
    const auto depths_from = [&](const puzzles::State& state) {
      return oracle_census(model, state, subject.space.outward()).depths;
    };
    auto nearest = depths_from(model.goal);
    std::vector<detail::Word> seeds = subject.space.codec().pack(model.goal);
    for (int tries = 0; tries < 3; ++tries) {
      const auto [state, depth] =
          *std::next(nearest.begin(), static_cast<int>(random.below(nearest.size())));
      if (depth == 0) continue;
      for (const detail::Word word : subject.space.codec().pack(state)) seeds.push_back(word);
      for (const auto& [other, far] : depths_from(state))
        nearest[other] = std::min(nearest[other], far);
    }
    std::vector<std::uint64_t> layers;
    for (const auto& [state, depth] : nearest) {
      layers.resize(std::max<std::size_t>(layers.size(), depth + 1));
      ++layers[depth];
    }

    for (const Method method : fitting_methods(subject.space)) {
      if (method == Method::automatic) continue;
      DepthCollector collector(subject.space.codec());
      subject.explore({.method = method, .recorder = &collector}, {.seeds = seeds});
      CHECK((collector.depths == nearest));
      CHECK(subject.explore({.method = method}, {.seeds = seeds}).census.layers == layers);
    }
    if (!model.grid) continue;
    for (Setting setting : every_place()) {
      setting.seeds = seeds;
      const ScratchFolder folder;
      subject.explore({.max_depth = 1, .work_folder = folder.path()}, setting);
      CHECK(subject.explore({.work_folder = folder.path()}, {.planes = 0.95, .seeds = seeds})
                .census.layers == layers);
      CHECK(subject.explore({.work_folder = folder.path()}, setting).census.layers == layers);
    }
  }
}

}  // namespace
}  // namespace strata::testing
