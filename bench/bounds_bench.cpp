// Each kind of lower bound: how fast its tables are built, and how fast IDA* searches with them.
#include <memory>

#include <benchmark/benchmark.h>

#include "bench/workload.hpp"
#include "engine/search/ida.hpp"
#include "puzzles/bounds/bounds.hpp"

namespace strata::bench {
namespace {

/// The strongest rung that is predicted to take this long is used. Its tables outgrow the caches.
constexpr double kBuildNanoseconds = 1e9;
constexpr double kTableRoom = 1 << 30;
/// Enough for a case to lie about as deep as a random one.
constexpr std::size_t kDeepSteps = 20'000;
/// The limit that is timed is the first that is predicted to take this long, and is cut short
/// there.
constexpr double kLimitNanoseconds = 2e8;

struct Bound : Workload {
  explicit Bound(const char* puzzle) : Workload(puzzle) {
    for (detail::HeuristicOffer& each : offer_bounds(space, no_cache, kTableRoom)) {
      if (!offer.build || each.build_nanoseconds <= kBuildNanoseconds) offer = std::move(each);
    }
  }

  detail::TableCache no_cache;
  detail::HeuristicOffer offer;
};

struct EntryCounter : Observer {
  void on_table(const TableReport& table) override {
    if (table.is_done) entries += static_cast<double>(table.entries);
  }

  double entries = 0;
};

void pattern_tables(benchmark::State& timer, const char* puzzle) {
  Bound work(puzzle);
  EntryCounter counter;
  on_threads(timer, [&] {
    while (timer.KeepRunning()) benchmark::DoNotOptimize(work.offer.build({work.memory, &counter}));
  });
  count_rate(timer, "entries", counter.entries);
  timer.counters["planned ms"] = work.offer.build_nanoseconds / 1e6;
}

void ida(benchmark::State& timer, const char* puzzle) {
  const Bound work(puzzle);
  const std::unique_ptr<detail::Heuristic> heuristic = work.offer.build(work.context);
  detail::NodeList start(heuristic->node_bytes());
  start.reserve(1);
  const double most_nodes = kLimitNanoseconds / work.offer.node_nanoseconds;
  detail::SearchBounds bounds{
      .limit = heuristic->start(work.scrambles(1, kDeepSteps).data(), start.node(0)),
      .expected_nodes = most_nodes,
      .most_nodes = most_nodes};
  const auto search = [&] {
    return search_within(*heuristic, work.space.graph().degree(), start, bounds, work.context);
  };
  while (search().end == detail::Iteration::End::exhausted) bounds.limit += heuristic->limit_step();
  double nodes = 0;
  on_threads(timer, [&] {
    while (timer.KeepRunning()) nodes += search().nodes;
  });
  count_rate(timer, "nodes", nodes);
  timer.counters["planned ns"] = work.offer.node_nanoseconds;
}

BENCHMARK_CAPTURE(pattern_tables, sliding, "sliding:5x5")->Apply(by_threads);
BENCHMARK_CAPTURE(pattern_tables, twisty, "cube333")->Apply(by_threads);
BENCHMARK_CAPTURE(pattern_tables, projection, "sliding:9x9")->Apply(by_threads);

BENCHMARK_CAPTURE(ida, sliding, "sliding:5x5")->Apply(by_threads);
BENCHMARK_CAPTURE(ida, twisty, "cube333")->Apply(by_threads);
BENCHMARK_CAPTURE(ida, gap, "pancake:100")->Apply(by_threads);
BENCHMARK_CAPTURE(ida, projection, "sliding:9x9")->Apply(by_threads);

}  // namespace
}  // namespace strata::bench
