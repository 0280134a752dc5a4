// Large cached tables, which are mapped where the system allows and copied elsewhere. Either way,
// nothing that happens to the file may change an answer.
#include <algorithm>
#include <atomic>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <memory>
#include <numeric>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include <fcntl.h>

#include "engine/core/mapped_file.hpp"
#include "engine/methods/hashed/ball.hpp"
#include "engine/plan/policy.hpp"
#include "engine/search/heuristic.hpp"
#include "engine/tables/pattern_fill.hpp"
#include "puzzles/builtin/families.hpp"
#include "puzzles/short/rooted_space.hpp"
#include "strata/detail/adapter.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

namespace strata::puzzles {
namespace {

constexpr std::size_t kLargeWords = detail::TableCache::kLeastLargeBytes / sizeof(Word) + 3;

/// Asks to write without waiting, which recalls any lease.
bool is_leased(const std::filesystem::path& path) try {
  const detail::File file(path, O_WRONLY | O_NONBLOCK);
  return false;
} catch (const std::system_error& error) {
  return error.code() == std::errc::operation_would_block;
}

struct CountingTable {
  CountingTable(const detail::TableCache& cache, const detail::Context& context)
      : words(context.memory, kLargeWords) {
    fill_pattern(words, {.key = 1}, cache, context, [&](const detail::Context&) {
      was_built = true;
      std::iota(words.data(), words.data() + kLargeWords, 1);
    });
  }
  bool is_right() const {
    Word expected = 0;
    return std::ranges::all_of(words.span(), [&](Word word) { return word == ++expected; });
  }

  detail::Buffer<Word> words;
  bool was_built = false;
};

TEST_CASE("a mapped file keeps its bytes, and is recalled only by a writer", "[bounds]") {
  const testing::ScratchFolder folder;
  const std::filesystem::path path = folder.path() / "file";
  folder.write("file", "abc");
  const auto lease = [&] { return detail::MappedFile::lease({path, O_RDONLY}); };
  {
    const detail::File writer(path, O_WRONLY);
    CHECK(lease() == nullptr);
  }
  const auto mapped = lease();
  if (!mapped) return;  // this file system grants no leases
  CHECK_FALSE(mapped->has_huge_pages());
  CHECK(folder.read("file") == "abc");
  std::filesystem::rename(path, folder.path() / "moved");
  folder.write("file", "xyz");
  CHECK_FALSE(mapped->is_recalled());
  CHECK(is_leased(folder.path() / "moved"));
  CHECK(mapped->is_recalled());
  CHECK(std::ranges::equal(mapped->bytes(), std::as_bytes(std::span("abc", 3))));
}

TEST_CASE("a large cached table is used only if it is sound", "[bounds]") {
  const testing::ScratchFolder folder;
  const std::filesystem::path path = folder.path() / "1.pattern";
  const detail::TableCache cache = detail::TableCache(folder.path()).mapping();
  detail::MemoryBudget memory;
  const auto is_built = [&] {
    const CountingTable table(cache, {memory});
    CHECK(table.is_right());
    return table.was_built;
  };
  CHECK(is_built());
  CHECK_FALSE(is_built());
  for (const std::size_t byte : {std::size_t{16}, file_size(path) - 1}) {
    std::fstream(path).seekp(static_cast<long>(byte)).put('\xEE');
    CHECK(is_built());
  }
  const CountingTable copied(detail::TableCache(folder.path()), {memory});
  CHECK_FALSE(is_leased(path));
}

struct Tally {
  std::atomic<int> loads = 0;
  std::atomic<bool> has_asked = false;
  std::atomic<bool> was_leased = false;
};

/// Also holds a large table, whose file it once asks to write to.
class MeddlingHeuristic final : public detail::Heuristic {
 public:
  MeddlingHeuristic(std::unique_ptr<Heuristic> inner, const detail::TableCache& cache,
                    std::filesystem::path file, const detail::Context& context, Tally& tally)
      : inner_(std::move(inner)), table_(cache, context), file_(std::move(file)), tally_(tally) {
    ++tally_.loads;
  }

  std::size_t node_bytes() const override { return inner_->node_bytes(); }
  std::uint32_t start(const Word* state, std::byte* node) const override {
    return inner_->start(state, node);
  }
  void expand(const std::byte* parents, std::size_t count, std::uint32_t left,
              detail::NodeList& children) const override {
    if (!tally_.has_asked.exchange(true)) {
      tally_.was_leased = is_leased(file_);
      std::this_thread::sleep_for(
          std::chrono::duration<double>(detail::policy::kSecondsBetweenShowings));
    }
    inner_->expand(parents, count, left, children);
  }

 private:
  std::unique_ptr<Heuristic> inner_;
  CountingTable table_;
  std::filesystem::path file_;
  Tally& tally_;
};

class MeddlingSpace final : public detail::Space {
 public:
  MeddlingSpace(const ModelSpace& base, std::filesystem::path file)
      : inner_(base), file_(std::move(file)) {}

  const detail::Graph& graph() const override { return inner_.graph(); }
  const Word* root() const override { return inner_.root(); }
  Direction outward() const override { return inner_.outward(); }
  detail::Offer<detail::Ranking> ranking() const override { return {}; }
  detail::Offer<detail::Tiling> tiling() const override { return {}; }
  std::optional<double> reachable() const override { return inner_.reachable(); }
  bool has_heuristics() const override { return true; }
  std::vector<detail::HeuristicOffer> heuristics(const detail::TableCache& cache,
                                                 double room) const override {
    detail::HeuristicOffer offer = inner_.heuristics(detail::TableCache(), room).front();
    offer.build = [this, cache, build = offer.build](const detail::Context& context) {
      return std::make_unique<MeddlingHeuristic>(build(context), cache, file_, context, tally);
    };
    return {offer};
  }

  mutable Tally tally;

 private:
  RootedSpace inner_;
  std::filesystem::path file_;
};

TEST_CASE("a search lets go of a file that is wanted, and goes on to the same answers",
          "[bounds]") {
  const testing::ScratchFolder folder;
  detail::MemoryBudget memory;
  REQUIRE(CountingTable(detail::TableCache(folder.path()), {memory}).was_built);
  const Model model = built_in("pancake:8");
  const ModelSpace base(model);
  detail::Ball ball(base.graph(), base.root(), base.outward(), {memory});
  while (ball.radius() < 9) ball.advance();
  const std::span<const Word> cases = ball.layer(9).first(8 * base.graph().width());

  const MeddlingSpace space(base, folder.path() / "1.pattern");
  const std::vector<Solution> found = detail::solve_in_space(
      space, cases, {.threads = GENERATE(1U, 3U), .method = Method::ida, .cache = folder.path()});
  REQUIRE(found.size() == 8);
  for (const Solution& each : found) CHECK(each.moves.size() == 9);
  CHECK(space.tally.has_asked);
  CHECK(space.tally.loads == (space.tally.was_leased ? 2 : 1));
}

}  // namespace
}  // namespace strata::puzzles
