// Indices past 2^32. Only a few pages of each bitset are ever touched.
#include <algorithm>

#include <strata/strata.hpp>

#include "engine/methods/tiled/disk/store.hpp"
#include "engine/tables/memory_table.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/subject.hpp"

namespace strata::testing {
namespace {

constexpr std::uint64_t kTwoTo32 = std::uint64_t{1} << 32;

bool has_room_for_large_indices(const detail::MemoryBudget& memory) {
  if (memory.left() > 3 * kTwoTo32 / 4) return true;
  WARN("skipped: it needs a budget of 3 GiB");
  return false;
}

/// A line of 201 numbers whose middle is 2^32.
struct FarLine {
  using State = std::uint64_t;
  static constexpr bool kReversible = true;

  State goal() const { return kTwoTo32 + 100; }
  void successors(State state, auto visit) const {
    if (state > kTwoTo32 - 100) visit(0, state - 1);
    if (state < goal()) visit(1, state + 1);
  }
  std::uint64_t size() const { return goal() + 1; }
  std::uint64_t rank(State state) const { return state; }
  State unrank(std::uint64_t rank) const { return rank; }
};

TEST_CASE("ranks go past 32 bits") {
  if (!has_room_for_large_indices(detail::MemoryBudget())) return;
  const Options options{.method = Method::ranked, .max_depth = 200};
  CHECK(explore(FarLine{}, options).layers == std::vector<std::uint64_t>(201, 1));
  const std::array<std::uint64_t, 2> cases{kTwoTo32 - 100, 100};
  const std::vector<Solution> solutions = solve(FarLine{}, cases, options);
  CHECK(solutions[0].moves == std::vector<std::uint32_t>(200, 1));
  CHECK(solutions[1].status == Status::beyond_limit);
}

TEST_CASE("tiles go past 32 bits") {
  detail::MemoryBudget memory;
  if (!has_room_for_large_indices(memory)) return;
  const Subject subject("pancake:13");
  const OracleCensus oracle =
      oracle_census(subject.model, subject.model.goal, subject.space.outward(), 2);
  const auto tiling = subject.space.tiling().build({memory});
  std::vector<detail::Word> states;
  std::vector<std::uint32_t> depths;
  std::size_t past = 0;
  for (const auto& [state, depth] : oracle.depths) {
    states.push_back(subject.space.codec().pack(state).at(0));
    depths.push_back(depth);
    const std::uint64_t index = tiling->index_of(&states.back());
    past += index >= kTwoTo32 ? 1 : 0;
    detail::Word again = 0;
    tiling->state_at(index, &again);
    CHECK(again == states.back());
  }
  CHECK(past > 10);
  CHECK(detail::scan_depths(subject.space, states, Method::tiled, 2, {memory}) == depths);
}

TEST_CASE("a block on disk may lie past 32 bits, of states and of bytes") {
  const ScratchFolder folder;
  const detail::TileShape shape{.tiles = 5000, .words = 1 << 17, .part_words = 1 << 17};
  detail::Store store(folder.path(), 0, "none", shape, detail::Cluster::alone());
  const std::array seeds{std::uint64_t{5}, 8 * kTwoTo32 + 64 + 3};
  store.write_seeds(seeds);
  std::vector<detail::Word> block(shape.words);
  store.read(0, block.data());
  CHECK(block[0] == 1 << 5);
  store.read(4096, block.data());
  CHECK(block[1] == 1 << 3);
  CHECK(std::ranges::count(block, 0) == std::ssize(block) - 1);
}

}  // namespace
}  // namespace strata::testing
