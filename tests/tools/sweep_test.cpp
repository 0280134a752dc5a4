#include "tools/cli/profile/sweep.hpp"

#include <tbb/task_arena.h>

#include "tests/support/catch.hpp"

namespace strata::cli {

TEST_CASE("the default sweep doubles, and ends at the machine's own count") {
  CHECK(default_sweep(1) == std::vector{1U});
  CHECK(default_sweep(8) == std::vector{1U, 2U, 4U, 8U});
  CHECK(default_sweep(6) == std::vector{1U, 2U, 4U, 6U});
}

TEST_CASE("a sweep warms up, then gives each thread count its turn") {
  detail::MemoryBudget memory;
  std::vector<int> seen;
  const auto work = [&](const detail::Context& context) {
    seen.push_back(tbb::this_task_arena::max_concurrency());
    context.observer->on_layer({.depth = 1, .states = 3});
    context.observer->on_layer({.depth = 1, .states = 4});
    return RunOutcome{.items = 7};
  };
  const Sweep sweep = measure_sweep(work, {1, 2}, 2, {memory});
  CHECK(seen == std::vector{2, 1, 2, 1, 2});
  CHECK(sweep.outcome.items == 7);
  REQUIRE(sweep.points.size() == 2);
  CHECK(sweep.points[1].seconds.size() == 2);
  CHECK(sweep.points[1].layers.at(1).states == 7);
}

TEST_CASE("a sweep stops at a run that disagrees") {
  detail::MemoryBudget memory;
  int runs = 0;
  const auto work = [&](const detail::Context&) {
    return RunOutcome{.digest = ++runs == 4 ? 1U : 0U};
  };
  CHECK_THROWS_WITH(measure_sweep(work, {1, 2}, 3, {memory}),
                    ContainsSubstring("run 2 with --threads 1 disagrees"));
}

}  // namespace strata::cli
