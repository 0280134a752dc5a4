// Whole spaces, by method, by kind of tile and by thread count.
#include <numeric>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>

#include "bench/workload.hpp"
#include "engine/core/costs.hpp"
#include "puzzles/model/moves.hpp"
#include "strata/detail/adapter.hpp"

namespace strata::bench {
namespace {

/// Lights Out on a ring: each move twists three neighbours, and no piece changes place.
puzzles::Model ring_of_lights() {
  constexpr std::size_t kLights = 25;
  puzzles::Model model;
  model.add_set("lights", std::vector<std::string>(kLights, "light"), 2);
  for (std::size_t first = 0; first < kLights; ++first) {
    puzzles::Move& move =
        model.moves.emplace_back(puzzles::identity_move(kLights, std::to_string(first)));
    for (std::size_t slot = first; slot < first + 3; ++slot) move.twists[slot % kLights] = 1;
  }
  return model;
}

/// The puzzle is a model, or a built-in's name.
template <class Puzzle>
void search(benchmark::State& timer, const Puzzle& puzzle, Method method) {
  const Workload work(puzzle);
  const Options options{.threads = static_cast<unsigned>(timer.range(0)), .method = method};
  std::uint64_t states = 0;
  while (timer.KeepRunning()) {
    const Census census = detail::explore_space(work.space, options);
    states = std::accumulate(census.layers.begin(), census.layers.end(), states);
  }
  count_rate(timer, "states", static_cast<double>(states));
  if (method == Method::tiled) timer.SetLabel(work.space.tiling().layout);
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
BENCHMARK_CAPTURE(search, sliding2x5_tiled, "sliding:2x5", Method::tiled)->Apply(by_threads);
BENCHMARK_CAPTURE(search, cube222_tiled, "cube222", Method::tiled)->Apply(by_threads);
BENCHMARK_CAPTURE(search, lights25_tiled, ring_of_lights(), Method::tiled)->Apply(by_threads);

}  // namespace
}  // namespace strata::bench
