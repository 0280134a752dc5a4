#include <atomic>
#include <tuple>

#include "engine/methods/tiled/disk/checkpoints.hpp"
#include "engine/methods/tiled/disk/disk_search.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/depth_collector.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/subject.hpp"

namespace strata::testing {
namespace {

Setting random_setting(puzzles::Random& random) {
  Setting setting{.threads = 1 + static_cast<unsigned>(random.below(3))};
  const auto kind = random.below(3);
  if (kind == 0) setting.ranks = 2 + random.below(3);
  if (kind == 1) setting.planes = 0.85 + 0.1 * static_cast<double>(random.below(11));
  return setting;
}

TEST_CASE("a search on disk shows the oracle's states in each layer, in any memory", "[long]") {
  for (const puzzles::Model& model : tiled_models()) {
    INFO(model.name);
    const Subject subject(model);
    const OracleCensus oracle = oracle_census(model, model.goal, subject.space.outward());
    // The least that the search will start in, which is three blocks, and then more.
    const double least =
        detail::DiskSearch::bytes_for(subject.plane_bytes(), subject.space.tiling().tiles, 0) /
        subject.plane_bytes();
    for (const auto& [planes, threads] :
         {std::pair{least + 0.01, 2U}, std::pair{least + 0.3, 3U}, std::pair{1.9, 1U}}) {
      const ScratchFolder folder;
      DepthCollector collector(subject.space.codec());
      const Outcome found = subject.explore(
          {.recorder = &collector, .work_folder = folder.path(), .checkpoint_seconds = 1000},
          {.threads = threads, .planes = planes});
      CHECK(found.census.layers == oracle.layers);
      CHECK((collector.depths == oracle.depths));
      CHECK(found.reports.back().bytes_written == 0);
      CHECK(found.reports[2].bytes_written > 0);
      CHECK(folder.names().empty());
    }
  }
}

TEST_CASE("a layer reads one plane when one fits, and under three when half does") {
  const Subject subject("pancake:10");
  const auto layers = subject.explore({}).census.layers;
  for (const auto& [planes, least_read, most_read] :
       {std::tuple{1.4, 0.9, 1.0}, {0.62, 2.0, 2.6}}) {
    const ScratchFolder folder;
    const Outcome found = subject.explore({.work_folder = folder.path()}, {.planes = planes});
    CHECK(found.census.layers == layers);
    const auto busiest = [&](std::uint64_t LayerReport::* bytes) {
      return static_cast<double>(std::ranges::max(found.reports, {}, bytes).*bytes) /
             subject.plane_bytes();
    };
    CHECK(busiest(&LayerReport::bytes_read) >= least_read);
    CHECK(busiest(&LayerReport::bytes_read) <= most_read);
    CHECK(busiest(&LayerReport::bytes_written) >= 0.9);
    CHECK(busiest(&LayerReport::bytes_written) <= 1.0);
  }
}

TEST_CASE("tiles in several parts go to disk like any others") {
  const Subject subject("burnt:8");
  const ScratchFolder folder;
  subject.explore({.max_depth = 6, .work_folder = folder.path()});
  CHECK(subject.explore({.work_folder = folder.path()}, {.planes = 0.3}).census.layers ==
        subject.explore({}).census.layers);
}

TEST_CASE("any run goes on from where any other stopped") {
  puzzles::Random random(1, 0);
  for (const puzzles::Model& model : tiled_models()) {
    INFO(model.name);
    const Subject subject(model);
    const Outcome whole = subject.explore({.antipodes = 4});
    const auto deepest = static_cast<std::uint32_t>(whole.census.layers.size() - 1);
    const ScratchFolder folder;
    detail::SearchRequest request{.work_folder = folder.path(), .checkpoint_seconds = 1000};
    for (std::uint32_t leg = 1; leg <= 6; ++leg) {
      const std::uint32_t done = request.max_depth.value_or(0);
      request.max_depth = deepest * leg / 6;
      request.antipodes = random.below(2) * 4;
      const Outcome part = subject.explore(request, random_setting(random));
      CHECK(part.reports.front().depth == (done == 0 ? 0 : done + 1));
      CHECK(part.census.layers.back() == whole.census.layers[*request.max_depth]);
    }
    request.max_depth = 2;
    CHECK(subject.explore(request, random_setting(random)).census.layers.size() == 3);
    const Outcome last =
        subject.explore({.antipodes = 3, .work_folder = folder.path()}, random_setting(random));
    CHECK(last.census.layers == whole.census.layers);
    CHECK(last.antipodes == subject.explore({.antipodes = 3}).antipodes);
    CHECK(folder.names().empty());
  }
}

TEST_CASE("memory, disk and cluster each go on from the others, at every depth") {
  // Both moves leave the goal's tile, which therefore does not grow for some layers.
  puzzles::Model model;
  model.add_set("cards", {"1", "2", "3", "4", "5", "6", "7", "8"});
  model.moves = {puzzles::identity_move(8, "A"), puzzles::identity_move(8, "B")};
  model.moves[0].takes = {7, 4, 0, 2, 5, 6, 3, 1};
  model.moves[1].takes = {3, 5, 6, 1, 7, 4, 2, 0};
  const Subject subject(model);
  const auto layers = subject.oracle_layers();
  for (std::uint32_t depth = 0; depth <= layers.size(); ++depth) {
    for (const Setting& first : every_place()) {
      const ScratchFolder stopped;
      subject.explore(
          {.max_depth = depth, .work_folder = stopped.path(), .checkpoint_seconds = 1000}, first);
      for (const Setting& second : every_place()) {
        CAPTURE(depth, first.ranks, first.planes.has_value(), second.ranks,
                second.planes.has_value());
        const ScratchFolder folder;
        std::filesystem::copy(stopped.path(), folder.path());
        const Outcome found =
            subject.explore({.work_folder = folder.path(), .checkpoint_seconds = 1000}, second);
        CHECK(found.census.layers == layers);
        CHECK(found.reports.front().depth == (depth % layers.size() == 0 ? 0 : depth + 1));
        const auto reads = [](const LayerReport& layer) { return layer.bytes_read > 0; };
        if (depth < 5)
          CHECK(std::ranges::any_of(found.reports, reads) == second.planes.has_value());
      }
    }
  }
}

TEST_CASE("results that cannot be written cost the next run no layer") {
  const Subject subject("pancake:8");
  const Outcome whole = subject.explore({.antipodes = 3});
  for (Setting setting : every_place()) {
    const ScratchFolder folder;
    DepthCollector collector(subject.space.codec());
    const detail::SearchRequest request{.antipodes = 3,
                                        .recorder = setting.ranks == 1 ? &collector : nullptr,
                                        .work_folder = folder.path(),
                                        .checkpoint_seconds = 1000};
    setting.deliver = [](const detail::Exploration&) { throw std::runtime_error("disk full"); };
    CHECK_THROWS_WITH(subject.explore(request, setting), "disk full");
    const Outcome again = subject.explore(request);
    CHECK(again.reports.size() == 1);
    CHECK(again.census.layers == whole.census.layers);
    CHECK(again.antipodes == whole.antipodes);
    CHECK(folder.names().empty());
  }
}

TEST_CASE("a second search for the antipodes leaves the checkpoint whole") {
  const Subject subject("pancake:8");
  const Outcome whole = subject.explore({.antipodes = 3});
  const auto deepest = static_cast<std::uint32_t>(whole.census.layers.size() - 1);
  for (Setting setting : every_place()) {
    const ScratchFolder folder;
    subject.explore({.max_depth = deepest, .work_folder = folder.path()}, setting);
    setting.deliver = [&](const detail::Exploration& found) {
      throw std::runtime_error(found.antipodes == whole.antipodes ? "right" : "wrong");
    };
    CHECK_THROWS_WITH(subject.explore({.antipodes = 3, .work_folder = folder.path()}, setting),
                      "right");
    const Outcome again = subject.explore({.work_folder = folder.path()});
    CHECK(again.reports.size() == 1);
    CHECK(again.census.layers == whole.census.layers);
  }
}

TEST_CASE("a run that is interrupted at any moment leaves its last checkpoint whole") {
  const Subject subject("pancake:8");
  const OracleCensus oracle =
      oracle_census(subject.model, subject.model.goal, subject.space.outward());
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    puzzles::Random random(seed, 1);
    const ScratchFolder folder;
    std::optional<Outcome> found;
    for (std::uint64_t tries = 1; !found; ++tries) {
      std::atomic<int> tasks = static_cast<int>(random.below(40 * tries));
      Setting setting = random_setting(random);
      setting.interrupts = [&] { return --tasks <= 0; };
      // A run that never saves must still leave alone what an earlier one did.
      const double every = random.below(3) == 0 ? 1000 : 0;
      try {
        found =
            subject.explore({.work_folder = folder.path(), .checkpoint_seconds = every}, setting);
      } catch (const std::runtime_error& error) {
        REQUIRE_THAT(error.what(), ContainsSubstring("cancelled"));
      }
    }
    CHECK(found->census.layers == oracle.layers);
  }
}

TEST_CASE("a search starts again for a recorder that lacks the earlier layers") {
  const Subject subject("pancake:7");
  const ScratchFolder folder;
  subject.explore({.max_depth = 4, .work_folder = folder.path()});
  DepthCollector collector(subject.space.codec());
  subject.explore({.recorder = &collector, .work_folder = folder.path()});
  CHECK(collector.depths.size() == 5040);
}

TEST_CASE("a checkpoint is due after ten times its cost, or when the user says") {
  constexpr std::uint64_t kGibibyte = 1 << 30;
  detail::CheckpointInterval interval(std::nullopt);
  interval.observe(0.5, 0);
  CHECK_FALSE(interval.is_due(4.9, 0));
  CHECK(interval.is_due(5.1, 0));
  interval.observe(2.5, kGibibyte);
  CHECK_FALSE(interval.is_due(44, 2 * kGibibyte));
  CHECK(interval.is_due(46, 2 * kGibibyte));

  CHECK(detail::CheckpointInterval(0).is_due(0, kGibibyte));
  CHECK_FALSE(detail::CheckpointInterval(60).is_due(59, 0));
}

}  // namespace
}  // namespace strata::testing
