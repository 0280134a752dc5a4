// Batches that share one search, beside one search for each case.
#include <benchmark/benchmark.h>

#include "bench/plain_search.hpp"
#include "bench/workload.hpp"
#include "puzzles/solve/case_solver.hpp"

namespace strata::bench {
namespace {

constexpr std::size_t kScrambleSteps = 30;

void shared_search(benchmark::State& timer, const char* puzzle, std::uint32_t max_depth) {
  const Workload work(puzzle);
  const puzzles::Cases cases{work.scrambles(timer.range(0), kScrambleSteps)};
  puzzles::Answers answers;
  while (timer.KeepRunning()) {
    puzzles::CaseSolver solver(work.model, *puzzles::permutation_rules(),
                               {.options = {.max_depth = max_depth}, .moves = false}, work.context);
    solver.solve(cases, 0, answers);
  }
  timer.SetItemsProcessed(timer.iterations() * timer.range(0));
}

void search_for_each_case(benchmark::State& timer, const char* puzzle, std::uint32_t max_depth) {
  const Workload work(puzzle);
  const std::vector<Word> cases = work.scrambles(timer.range(0), kScrambleSteps);
  while (timer.KeepRunning()) {
    for (const Word state : cases) {
      benchmark::DoNotOptimize(plain_search(
          work.space.graph(), state, opposite(work.space.outward()),
          [&](Word key) { return key == *work.space.root(); }, max_depth));
    }
  }
  timer.SetItemsProcessed(timer.iterations() * timer.range(0));
}

BENCHMARK_CAPTURE(shared_search, knights, "knights", 10)->Arg(100)->Arg(1'000'000)->UseRealTime();
BENCHMARK_CAPTURE(search_for_each_case, knights, "knights", 10)->Arg(100)->UseRealTime();
BENCHMARK_CAPTURE(shared_search, msquare, "msquare", 22)->Arg(100)->Arg(1'000'000)->UseRealTime();
BENCHMARK_CAPTURE(search_for_each_case, msquare, "msquare", 22)->Arg(100)->UseRealTime();

}  // namespace
}  // namespace strata::bench
