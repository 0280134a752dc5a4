#include <atomic>
#include <mutex>

#include "engine/methods/tiled/disk/checkpoints.hpp"
#include "engine/methods/tiled/disk/disk_search.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/subject.hpp"

namespace strata::testing {
namespace {

class DepthCollector final : public detail::LayerRecorder {
 public:
  explicit DepthCollector(const puzzles::KeyCodec& codec) : codec_(codec) {}

  bool begin(const detail::Plan& /*plan*/, std::shared_ptr<const detail::Indexing> /*indexing*/,
             std::uint32_t layers_done) override {
    return layers_done <= layers_seen_;
  }
  void record(detail::LayerSearch& search, std::uint32_t depth) override {
    layers_seen_ = depth + 1;
    search.visit_states([&](std::span<const detail::Word> states) {
      const std::lock_guard lock(mutex_);
      for (std::size_t at = 0; at < states.size(); at += codec_.width()) {
        depths[codec_.unpack(&states[at])] = depth;
      }
    });
  }
  void finish(const Census& /*census*/) override {}

  std::map<puzzles::State, std::uint32_t> depths;

 private:
  const puzzles::KeyCodec& codec_;
  std::uint32_t layers_seen_ = 0;
  std::mutex mutex_;
};

Setting random_setting(puzzles::Random& random) {
  Setting setting{.threads = 1 + static_cast<unsigned>(random.below(3))};
  const auto kind = random.below(3);
  if (kind == 0) setting.ranks = 2 + random.below(3);
  if (kind == 1) setting.planes = 0.85 + 0.1 * static_cast<double>(random.below(11));
  return setting;
}

TEST_CASE("a search on disk shows the oracle's states in each layer, in any memory") {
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

TEST_CASE("a layer moves about a plane each way when one fits, and at most seven when half does") {
  const Subject subject("pancake:10");
  const auto layers = subject.explore({}).census.layers;
  for (const auto& [planes, most_read] : {std::pair{1.4, 1.0}, std::pair{0.62, 2.6}}) {
    const ScratchFolder folder;
    const Outcome found = subject.explore({.work_folder = folder.path()}, {.planes = planes});
    CHECK(found.census.layers == layers);
    for (const LayerReport& layer : found.reports) {
      CHECK(static_cast<double>(layer.bytes_read) <= most_read * subject.plane_bytes());
      CHECK(static_cast<double>(layer.bytes_written) <= subject.plane_bytes());
    }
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
  detail::CheckpointPace pace(std::nullopt);
  pace.observe(0.5, 0);
  CHECK_FALSE(pace.is_due(4.9, 0));
  CHECK(pace.is_due(5.1, 0));
  pace.observe(2.5, kGibibyte);
  CHECK_FALSE(pace.is_due(44, 2 * kGibibyte));
  CHECK(pace.is_due(46, 2 * kGibibyte));

  CHECK(detail::CheckpointPace(0).is_due(0, kGibibyte));
  CHECK_FALSE(detail::CheckpointPace(60).is_due(59, 0));
}

}  // namespace
}  // namespace strata::testing
