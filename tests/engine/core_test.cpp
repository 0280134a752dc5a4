#include <atomic>

#include "engine/methods/hashed/ball.hpp"
#include "puzzles/builtin/families.hpp"
#include "puzzles/encoding/model_space.hpp"
#include "tests/support/catch.hpp"

namespace strata::detail {
namespace {

TEST_CASE("a nested loop finishes its work even after a sibling has thrown") {
  constexpr std::size_t kInner = 5000;
  MemoryBudget memory;
  const Context context{memory};
  std::atomic<std::size_t> cut_short = 0;
  const auto outer = [&](std::size_t task, std::size_t /*end*/) {
    if (task % 8 == 3) throw OutOfMemory("a sibling");
    std::atomic<std::size_t> done = 0;
    for_each_chunk(context, {"inner", kInner},
                   [&](std::size_t begin, std::size_t end) { done += end - begin; });
    if (done != kInner) ++cut_short;
  };
  for (int round = 0; round < 20; ++round) {
    CHECK_THROWS_AS(with_threads(4, [&] { for_each_chunk(context, {"outer", 64}, outer); }),
                    OutOfMemory);
  }
  CHECK(cut_short == 0);
}

TEST_CASE("a ball that runs out of memory still answers for its old radius, and only for that") {
  const puzzles::Model model = puzzles::built_in("pancake:12");
  const puzzles::ModelSpace space(model);
  MemoryBudget roomy;
  Ball whole(space.graph(), space.root(), space.outward(), {roomy});
  run_levels(whole, {.max_depth = 5}, {roomy});

  MemoryBudget tight(2 << 20);
  Ball cut(space.graph(), space.root(), space.outward(), {tight});
  CHECK_THROWS_AS(run_levels(cut, {}, {tight}), OutOfMemory);
  CHECK(tight.used() <= tight.limit());
  CHECK_FALSE(cut.complete());
  REQUIRE(cut.radius() == 4);
  std::size_t wrong = 0;
  for (std::uint32_t depth = 0; depth <= whole.radius(); ++depth) {
    std::vector<std::uint32_t> found(whole.layer_size(depth));
    cut.depths_of(whole.layer(depth), found);
    for (const std::uint32_t each : found) {
      wrong += each != (depth <= cut.radius() ? depth : Ball::kOutside) ? 1 : 0;
    }
  }
  CHECK(wrong == 0);
}

}  // namespace
}  // namespace strata::detail
