// What a large machine needs, tested by counting.
#include <algorithm>
#include <cerrno>
#include <numeric>

#include <strata/strata.hpp>
#include <sys/mman.h>
#include <unistd.h>

#include "engine/core/cpus.hpp"
#include "engine/core/shared_buffer.hpp"
#include "engine/core/shared_counter.hpp"
#include "engine/methods/hashed/ball.hpp"
#include "engine/methods/ranked/rank_list.hpp"
#include "engine/methods/tiled/tile_status.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

namespace strata::detail {
namespace {

static_assert(sizeof(SharedCounter) == kFalseSharingBytes);
static_assert(alignof(Ball) == kFalseSharingBytes && alignof(TileStatus) == kFalseSharingBytes,
              "their counters have cache lines to themselves");

struct PagePlacements final : Observer {
  void on_task(std::string_view name, Time /*begin*/, Time /*end*/) override {
    if (name == "clear memory") ++tasks;
  }
  std::atomic<int> tasks = 0;
};

/// A hundred states in a row, among ranks whose bitset fills two huge pages.
struct SparseLine {
  using State = std::uint64_t;
  static constexpr bool kReversible = true;

  static State goal() { return 0; }
  static void successors(State state, auto visit) {
    if (state > 0) visit(0, state - 1);
    if (state < 99) visit(1, state + 1);
  }
  static std::uint64_t size() { return 2 * 8 * kHugePageBytes; }
  static std::uint64_t rank(State state) { return state; }
  static State unrank(std::uint64_t rank) { return rank; }
};

}  // namespace

TEST_CASE("many cores: placing pages takes a task for each huge page, and keeps the contents") {
  MemoryBudget memory;
  PagePlacements seen;
  const Buffer<char> buffer(memory, 3 * kHugePageBytes + 1);
  std::vector<unsigned char> pages(divide_up(buffer.size(), sysconf(_SC_PAGESIZE)));
  const auto absent_pages = [&] {
    REQUIRE(mincore(buffer.data(), buffer.size(), pages.data()) == 0);
    return std::ranges::count_if(pages, [](unsigned char page) { return (page & 1) == 0; });
  };
  buffer[0] = 7;
  place_pages({memory, &seen}, buffer);
  CHECK(seen.tasks == 4);
  CHECK(absent_pages() == 0);
  CHECK(buffer[0] == 7);
}

TEST_CASE("many cores: a whole search takes its pages at once, and a shallow one as it goes") {
  PagePlacements seen;
  Options options{.method = Method::ranked, .max_depth = 50, .observer = &seen};
  CHECK(explore(SparseLine(), options).layers.size() == 51);
  CHECK(seen.tasks == 0);
  options.max_depth.reset();
  CHECK(explore(SparseLine(), options).layers.size() == 100);
  CHECK(seen.tasks == 4);
}

TEST_CASE("many cores: tables are interleaved over the nodes in use, once threads must span them") {
  const testing::ScratchFolder sysfs;
  for (const char* folder : {"node0/cpu0", "node0/cpu1", "node0/cpulist", "node2/cpu2",
                             "node10/cpu3", "node10/cpu1500", "node11/memory4", "power"}) {
    create_directories(sysfs.path() / folder);
  }
  const std::vector<NumaNode> nodes = numa_nodes(std::array{0U, 1U, 1500U}, sysfs.path());
  CHECK(nodes_to_interleave(nodes, 3) == std::vector{0U, 10U});
  CHECK(nodes_to_interleave(nodes, 2).empty());
  CHECK(nodes_to_interleave(numa_nodes(std::array{0U, 1U}, sysfs.path()), 64).empty());
  CHECK(numa_nodes(std::array{0U}, sysfs.path() / "absent").empty());
}

TEST_CASE("many cores: the mask of CPUs grows to the kernel's") {
  const auto large_kernel = [](pid_t /*task*/, std::size_t bytes, cpu_set_t* mask) {
    errno = EINVAL;
    if (8 * bytes < 3000) return -1;
    for (const unsigned cpu : {5U, 1024U, 2999U}) CPU_SET_S(cpu, bytes, mask);
    return 0;
  };
  CHECK(allowed_cpus(0, large_kernel) == std::vector{5U, 1024U, 2999U});
  const auto refusing_kernel = [](pid_t /*task*/, std::size_t /*bytes*/, cpu_set_t* /*mask*/) {
    errno = EPERM;
    return -1;
  };
  CHECK(allowed_cpus(0, refusing_kernel).empty());
}

TEST_CASE("many cores: a task claims room in a sparse layer once for thousands of ranks") {
  std::vector<std::uint64_t> batch(256);
  std::iota(batch.begin(), batch.end(), 0);
  RankList list(100 * batch.size());
  int claims = 0;
  {
    RankList::Appender appender(list);
    for (int i = 0; i < 100; ++i) {
      const std::size_t before = list.ranks().size();
      appender.append(batch);
      claims += list.ranks().size() != before ? 1 : 0;
    }
  }
  CHECK(claims == 3);
  CHECK(std::ranges::count(list.ranks(), 255U) == 100);
  list.append(std::span(batch).first(1));
  CHECK(list.ranks().empty());
}

}  // namespace strata::detail
