// Whole spaces, by method and by thread count.
#include <numeric>
#include <string>

#include <benchmark/benchmark.h>

#include "bench/workload.hpp"
#include "engine/core/costs.hpp"
#include "engine/core/machine.hpp"
#include "strata/detail/adapter.hpp"

namespace strata::bench {
namespace {

void search(benchmark::State& timer, const char* puzzle, Method method) {
  const Workload work(puzzle);
  const Options options{.threads = static_cast<unsigned>(timer.range(0)), .method = method};
  std::uint64_t states = 0;
  while (timer.KeepRunning()) {
    const Census census = detail::explore_space(work.space, options);
    states = std::accumulate(census.layers.begin(), census.layers.end(), states);
  }
  timer.SetItemsProcessed(static_cast<std::int64_t>(states));
}

void by_threads(benchmark::internal::Benchmark* suite) {
  suite->ArgName("threads")->RangeMultiplier(2)->Range(1, detail::usable_cores());
  suite->UseRealTime()->Unit(benchmark::kMillisecond);
}

/// Puts the planner's rates in the report's header, to set beside what is measured.
[[maybe_unused]] const bool kHasListedRates = [] {
  const auto list = [](const std::string& work, double nanoseconds) {
    benchmark::AddCustomContext("planned ns per " + work, std::to_string(nanoseconds));
  };
  list("hashed edge", detail::costs::kHashedEdge);
  list("hashed state", detail::costs::kHashedState);
  list("ranked edge", detail::costs::kRankedEdge);
  list("ranked index", detail::costs::kRankedIndex);
  list("pulled index", detail::costs::kPulledIndex);
  list("pulled tile", detail::costs::kPulledTile);
  return true;
}();

BENCHMARK_CAPTURE(search, pancake10_hashed, "pancake:10", Method::hashed)->Apply(by_threads);
BENCHMARK_CAPTURE(search, pancake10_ranked, "pancake:10", Method::ranked)->Apply(by_threads);
BENCHMARK_CAPTURE(search, pancake10_tiled, "pancake:10", Method::tiled)->Apply(by_threads);
BENCHMARK_CAPTURE(search, pancake12_tiled, "pancake:12", Method::tiled)->Apply(by_threads);
BENCHMARK_CAPTURE(search, knights_ranked, "knights", Method::ranked)->Apply(by_threads);
BENCHMARK_CAPTURE(search, knights_tiled, "knights", Method::tiled)->Apply(by_threads);

}  // namespace
}  // namespace strata::bench
