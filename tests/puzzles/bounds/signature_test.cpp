// The nodes that IDA* expands for some fixed cases. A weaker bound or lost pruning changes no
// answer, so no other test notices it. docs/contributing.md says how to update the counts.
#include <array>
#include <atomic>
#include <memory>

#include "engine/search/ida.hpp"
#include "puzzles/bounds/bounds.hpp"
#include "puzzles/builtin/families.hpp"
#include "puzzles/encoding/key_codec.hpp"
#include "tests/support/cases.hpp"

namespace strata::puzzles {
namespace {

/// A bound that has lost its strength fails soon, and does not search for hours.
constexpr double kMostSignatureNodes = 1e7;
constexpr double kSignatureRoom = 64 << 20;
const detail::TableCache kNoSignatureCache;

/// The length of a case's solution, and the nodes of all the iterations that led to it.
using Signature = std::array<std::uint64_t, 2>;

/// The case is the end of a seeded walk from the goal.
Signature signature_of(const Model& model, const detail::HeuristicOffer& rung, std::size_t tries) {
  Random random(1, 0);
  const State state = testing::scrambled(model, model.goal, tries, random);
  detail::MemoryBudget memory;
  const auto heuristic = rung.build({memory});
  detail::NodeList start(heuristic->node_bytes());
  start.reserve(1);
  std::uint32_t limit = heuristic->start(KeyCodec(model).pack(state).data(), start.node(0));
  const auto degree = static_cast<double>(model.moves.size());
  Signature signature{};
  detail::with_threads(1, [&] {
    for (; signature[0] == 0; limit += heuristic->limit_step()) {
      const detail::Iteration done = detail::search_within(
          *heuristic, degree, start, {limit, 0, kMostSignatureNodes}, {memory});
      REQUIRE(done.end != detail::Iteration::End::cut_short);
      signature = {done.path.size(), signature[1] + static_cast<std::uint64_t>(done.nodes)};
    }
  });
  return signature;
}

TEST_CASE("signature of additive patterns on the 15-puzzle", "[signature]") {
  const auto model = std::make_shared<const Model>(built_in("sliding:4x4"));
  const auto ladder = offer_sliding_patterns(model, kNoSignatureCache, kSignatureRoom);
  CHECK(signature_of(*model, ladder.at(1), 20'000) == Signature{55, 277'560});
}

TEST_CASE("signature of twisty patterns on the cube", "[signature]") {
  const auto model = std::make_shared<const Model>(built_in("cube333"));
  const auto ladder = offer_twisty_patterns(model, kNoSignatureCache, kSignatureRoom);
  CHECK(signature_of(*model, ladder.at(1), 26) == Signature{11, 16'334});
}

TEST_CASE("many cores: idle threads share a small limit, which keeps its nodes and its path") {
  struct Tasks final : Observer {
    void on_task(std::string_view /*name*/, Time /*begin*/, Time /*end*/) override { ++count; }
    std::atomic<int> count = 0;
  } tasks;
  const auto model = std::make_shared<const Model>(built_in("pancake:20"));
  Random random(GENERATE(1, 2, 3), 0);
  const State state = testing::scrambled(*model, model->goal, 200, random);
  detail::MemoryBudget memory;
  const auto heuristic = offer_gap_bound(model).at(0).build({memory});
  detail::NodeList start(heuristic->node_bytes());
  start.reserve(1);
  detail::SearchBounds bounds{heuristic->start(KeyCodec(*model).pack(state).data(), start.node(0)),
                              1000, kMostSignatureNodes};
  const auto search = [&](bool has_idle_threads) {
    bounds.has_idle_threads = has_idle_threads;
    return detail::search_within(*heuristic, 19, start, bounds, {memory, &tasks});
  };
  detail::with_threads(4, [&] {
    for (bool is_found = false; !is_found; ++bounds.limit) {
      tasks.count = 0;
      const detail::Iteration alone = search(false);
      CHECK(tasks.count == 0);
      const detail::Iteration shared = search(true);
      CHECK(shared.path == alone.path);
      is_found = !alone.path.empty();
      CHECK((is_found ? tasks.count > 0 : shared.nodes == alone.nodes));
    }
  });
}

TEST_CASE("signature of the gap bound on pancakes", "[signature]") {
  const auto model = std::make_shared<const Model>(built_in("pancake:50"));
  CHECK(signature_of(*model, offer_gap_bound(model).at(0), 500) == Signature{49, 236'319});
}

TEST_CASE("signature of the breakpoint graph on reversals", "[signature]") {
  const auto model = std::make_shared<const Model>(built_in("reversals:18"));
  CHECK(signature_of(*model, offer_reversal_bound(model).at(0), 500) == Signature{11, 81});
}

TEST_CASE("signature of projection tables on TopSpin", "[signature]") {
  const auto model = std::make_shared<const Model>(built_in("topspin:12"));
  const auto ladder = offer_projection_patterns(model, kNoSignatureCache, kSignatureRoom);
  CHECK(signature_of(*model, ladder.at(2), 500) == Signature{25, 2'416});
}

}  // namespace
}  // namespace strata::puzzles
