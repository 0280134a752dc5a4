#include "tools/cli/profile/sweep.hpp"

#include <algorithm>

#include <tbb/task_arena.h>

#include "engine/core/cpus.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tools/cli/profile/hardware.hpp"
#include "tools/render/scaling.hpp"

namespace strata::cli {

TEST_CASE("the default sweep doubles, and ends at the machine's own count") {
  CHECK(default_sweep(1) == std::vector{1U});
  CHECK(default_sweep(8) == std::vector{1U, 2U, 4U, 8U});
  CHECK(default_sweep(6) == std::vector{1U, 2U, 4U, 6U});
}

TEST_CASE("a sweep measures the span, warms up, then gives each thread count its turn") {
  detail::MemoryBudget memory;
  std::vector<int> seen;
  const auto work = [&](const detail::Context& context) {
    seen.push_back(tbb::this_task_arena::max_concurrency());
    context.observer->on_layer({.depth = 1, .states = 3});
    context.observer->on_layer({.depth = 1, .states = 4});
    return RunOutcome{.items = 7};
  };
  const Sweep sweep = measure_sweep(work, {1, 2}, 2, {memory});
  CHECK(seen == std::vector{1, 2, 1, 2, 1, 2});
  CHECK(sweep.outcome.items == 7);
  REQUIRE(sweep.points.size() == 2);
  CHECK(sweep.points[1].seconds.size() == 2);
  CHECK(sweep.points[1].layers.at(1).states == 7);
}

TEST_CASE("threads get a core each, socket by socket, before any gets an SMT sibling") {
  const testing::ScratchFolder sysfs;
  std::vector<unsigned> cpus;
  for (unsigned cpu = 0; cpu < 8; ++cpu) {  // neighbours are siblings, and sockets take turns
    const std::string folder = "cpu" + std::to_string(cpus.emplace_back(cpu)) + "/topology/";
    create_directories(sysfs.path() / folder);
    sysfs.write(folder + "physical_package_id", std::to_string(cpu / 2 % 2));
    sysfs.write(folder + "core_id", std::to_string(cpu / 4));
  }
  const std::vector<Cpu> order = pinning_order(cpus, sysfs.path());
  std::ranges::transform(order, cpus.begin(), &Cpu::id);
  CHECK(cpus == std::vector<unsigned>{0, 4, 2, 6, 1, 5, 3, 7});
  CHECK(describe_cpus(std::span(order).first(3)) ==
        "socket 0 cores 0-1, socket 1 core 0, with no SMT siblings");
  CHECK(describe_cpus(std::span(order).first(6)).ends_with("with SMT siblings on CPUs 1,5"));
}

TEST_CASE("a pinned thread is bound during its work, and free after it") {
  const std::vector<unsigned> before = detail::allowed_cpus();
  std::vector<unsigned> during;
  run_pinned(2, std::vector{Cpu{before.back()}}, [&] { during = detail::allowed_cpus(); });
  CHECK(during == std::vector{before.back()});
  CHECK(detail::allowed_cpus() == before);
}

TEST_CASE("a sweep stops at a run that disagrees") {
  detail::MemoryBudget memory;
  int runs = 0;
  const auto work = [&](const detail::Context&) {
    return RunOutcome{.digest = ++runs == 5 ? 1U : 0U};
  };
  CHECK_THROWS_WITH(measure_sweep(work, {1, 2}, 3, {memory}),
                    ContainsSubstring("run 2 with --threads 1 disagrees"));
}

}  // namespace strata::cli
