// The path finders of `--short`, on cases that the threads share out.
#include <atomic>
#include <vector>

#include <benchmark/benchmark.h>

#include "bench/workload.hpp"
#include "puzzles/short/finders.hpp"

namespace strata::bench {
namespace {

void short_paths(benchmark::State& timer, const char* puzzle) {
  constexpr std::size_t kCasesPerThread = 2;
  constexpr std::size_t kSteps = 20'000;
  constexpr double kNanosecondsPerCase = 1e8;
  Workload work(puzzle);
  const puzzles::Finder finder = path_finder_for(work.space, work.context);
  const std::size_t cases = kCasesPerThread * static_cast<std::size_t>(timer.range(0));
  const std::vector<detail::Word> states = work.scrambles(cases, kSteps);
  std::atomic<std::uint64_t> nodes = 0;
  const detail::Context counting{.memory = work.memory, .nodes = &nodes};
  const auto find = [&](std::size_t i, std::size_t /*worker*/) {
    benchmark::DoNotOptimize(finder->find(&states[i * work.space.graph().width()],
                                          {.nanoseconds = kNanosecondsPerCase}, counting));
  };
  find(0, 0);  // some finders build tables for their first case
  nodes = 0;
  on_threads(timer, [&] {
    while (timer.KeepRunning()) detail::for_each_in_turn(cases, find);
  });
  count_rate(timer, "nodes", static_cast<double>(nodes));
  count_rate(timer, "cases", static_cast<double>(cases) * static_cast<double>(timer.iterations()));
}

BENCHMARK_CAPTURE(short_paths, sliding_beam, "sliding:7x7")->Apply(by_threads);
BENCHMARK_CAPTURE(short_paths, pancake_beam, "pancake:200")->Apply(by_threads);
BENCHMARK_CAPTURE(short_paths, two_phase, "cube333")->Apply(by_threads);

}  // namespace
}  // namespace strata::bench
