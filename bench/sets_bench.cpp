// Numbering states, and remembering them.
#include <benchmark/benchmark.h>

#include "bench/workload.hpp"
#include "engine/methods/hashed/state_map.hpp"
#include "engine/methods/ranked/ranked_search.hpp"

namespace strata::bench {
namespace {

using detail::Word;

constexpr std::int64_t kRanked = 4096;

std::vector<Word> random_words(std::size_t count, std::uint64_t bound) {
  puzzles::Random random(1, 0);
  std::vector<Word> words(count);
  for (Word& word : words) word = random.below(bound);
  return words;
}

void rank(benchmark::State& timer, const char* puzzle) {
  const Workload work(puzzle);
  const auto ranking = work.space.ranking().build(work.context);
  const std::vector<Word> states = work.scrambles(kRanked, 200);
  while (timer.KeepRunningBatch(kRanked)) {
    for (const Word& state : states) benchmark::DoNotOptimize(ranking->index_of(&state));
  }
}

void unrank(benchmark::State& timer, const char* puzzle) {
  const Workload work(puzzle);
  const auto ranking = work.space.ranking().build(work.context);
  const std::vector<Word> ranks = random_words(kRanked, ranking->size());
  Word state = 0;
  while (timer.KeepRunningBatch(kRanked)) {
    for (const Word each : ranks) ranking->state_at(each, &state);
    benchmark::DoNotOptimize(state);
  }
}

// In both sets, each state arrives four times on average, as it might in a search.

void hashed_set(benchmark::State& timer) {
  const std::vector<Word> states = random_words(4 * timer.range(0), timer.range(0));
  while (timer.KeepRunningBatch(std::ssize(states))) {
    detail::StateMap map(1, timer.range(0));
    map.insert_all(states, 0, [](const Word* state) { benchmark::DoNotOptimize(state); });
  }
}

void ranked_set(benchmark::State& timer) {
  const std::vector<Word> ranks = random_words(4 * timer.range(0), timer.range(0));
  detail::MemoryBudget memory;
  while (timer.KeepRunningBatch(std::ssize(ranks))) {
    detail::AtomicBitset bits(memory, timer.range(0));
    for (const Word each : ranks)
      benchmark::DoNotOptimize(bits.test(each) || bits.set_atomic(each));
  }
}

BENCHMARK_CAPTURE(rank, knights, "knights");
BENCHMARK_CAPTURE(rank, msquare, "msquare");
BENCHMARK_CAPTURE(unrank, knights, "knights");
BENCHMARK_CAPTURE(unrank, msquare, "msquare");
BENCHMARK(hashed_set)->Arg(1 << 14)->Arg(1 << 22);
BENCHMARK(ranked_set)->Arg(1 << 14)->Arg(1 << 22);

}  // namespace
}  // namespace strata::bench
