// Which heuristic IDA* builds next, what the cache keeps of them, and how long it searches.
#include <cmath>
#include <filesystem>
#include <fstream>
#include <memory>
#include <numeric>
#include <string>
#include <vector>

#include "engine/plan/heuristic_ladder.hpp"
#include "engine/plan/ida_strategy.hpp"
#include "engine/tables/pattern_file.hpp"
#include "engine/tables/table_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

namespace strata::detail {
namespace {

class NoChildren final : public Heuristic {
 public:
  std::size_t node_bytes() const override { return 1; }
  std::uint32_t start(const Word*, std::byte*) const override { return kOutside; }
  void expand(const std::byte*, std::size_t, std::uint32_t, NodeList& children) const override {
    children.set_size(0);
  }
};

/// It needs as many bytes as its speed.
HeuristicOffer rung_of(double speed, double nanoseconds) {
  return {.build = [](const Context&) { return std::make_unique<NoChildren>(); },
          .build_nanoseconds = nanoseconds,
          .bytes = speed,
          .speed = speed};
}

TEST_CASE("the ladder climbs straight to the rung that suits the work") {
  MemoryBudget memory;
  std::vector offers{rung_of(1, 1), rung_of(10, 10), rung_of(1000, 1000), rung_of(5000, 5000)};
  offers.front().list_more = [](const Stop&) {
    return std::vector{rung_of(100, 100), rung_of(1.1, 5), rung_of(50, 200)};
  };
  HeuristicLadder ladder(offers, TableCache(), 2000);
  const auto speed_for = [&](double work, double most = HUGE_VAL) {
    return ladder.best_climb(work, most).offer->speed;
  };
  CHECK(speed_for(1e9) == 1);
  ladder.climb(*ladder.best_climb(0, 0).offer, {memory});
  CHECK(speed_for(1e4) == 10);
  ladder.list_all({});
  CHECK(speed_for(100) == 10);
  CHECK(speed_for(1e4) == 100);
  CHECK(speed_for(1e9) == 1000);
  CHECK(speed_for(1e9, 500) == 100);
  CHECK(speed_for(HUGE_VAL) == 10);
  CHECK(ladder.growth_to_top() == 1000);

  ladder.climb(*ladder.best_climb(1e9, HUGE_VAL).offer, {memory});
  CHECK(ladder.best_climb(1e9, HUGE_VAL).offer == nullptr);
}

TEST_CASE("a rung that runs out of memory leaves those below it") {
  MemoryBudget memory;
  std::vector offers{rung_of(1, 1), rung_of(10, 10), rung_of(100, 100)};
  offers.back().build = [](const Context&) -> std::unique_ptr<Heuristic> { throw OutOfMemory(""); };
  HeuristicLadder ladder(offers, TableCache(), 2000);
  std::vector<double> tried;
  for (auto next = ladder.best_climb(1e9, HUGE_VAL); next.offer != nullptr;
       next = ladder.best_climb(1e9, HUGE_VAL)) {
    tried.push_back(next.offer->speed);
    ladder.climb(*next.offer, {memory});
  }
  CHECK(tried == std::vector<double>{1, 100, 1, 10});
  CHECK(ladder.heuristic() != nullptr);
}

TEST_CASE("the cache drops a large table of this run once a stronger one is built") {
  const testing::ScratchFolder folder;
  MemoryBudget memory;
  const auto fill = [&](const TableCache& cache, std::uint64_t key, std::size_t words) {
    std::vector<Word> table(words);
    cache.fill(key, table, {memory}, [] {});
  };
  constexpr std::size_t kLarge = TableCache::kLeastLargeBytes / sizeof(Word);
  fill(TableCache(folder.path()), 1, kLarge);
  const TableCache cache(folder.path());
  cache.superseding([&] {
    for (const std::uint64_t key : {1, 2, 3}) fill(cache, key, kLarge);
    fill(cache, 4, 1);
  });
  cache.superseding([&] { fill(cache, 3, kLarge); });
  CHECK(folder.names() == std::vector<std::string>{"1.pattern", "3.pattern", "4.pattern"});
}

TEST_CASE("a cache file is read in blocks by any number of threads, and each block is checked") {
  const testing::ScratchFolder folder;
  const std::filesystem::path path = folder.path() / "table";
  MemoryBudget memory;
  std::vector<Word> table(300'000);
  std::iota(table.begin(), table.end(), 1);
  with_threads(3, [&] { write_pattern_file(path, 7, table, {memory}); });
  std::vector<Word> copy(table.size());
  with_threads(GENERATE(1U, 4U), [&] { CHECK(read_pattern_file(path, 7, copy, {memory})); });
  CHECK((copy == table));
  CHECK(read_cache_header(path, true));

  std::fstream(path).seekp(GENERATE(50, 1'500'000, 2'400'039)).put('\xEE');
  CHECK_FALSE(read_pattern_file(path, 7, copy, {memory}));
  CHECK((copy == std::vector<Word>(table.size())));
  CHECK_THROWS_AS(read_cache_header(path, true), DamagedTable);
}

TEST_CASE("IDA* has ten minutes of the threads in use") {
  const unsigned threads = GENERATE(1U, 2U, 16U);
  with_threads(threads, [&] { CHECK(patience_in_nodes(1e9) == 600 * threads); });
}

}  // namespace
}  // namespace strata::detail
