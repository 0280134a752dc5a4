// Uses plain threads, so that ThreadSanitizer sees all the synchronisation that there is.
#include <array>
#include <atomic>
#include <functional>
#include <string>
#include <thread>
#include <vector>

#include "engine/core/io_threads.hpp"
#include "engine/methods/hashed/state_map.hpp"
#include "engine/methods/ranked/ranked_search.hpp"
#include "tests/support/catch.hpp"
#include "tools/batch/answer_cache.hpp"

namespace strata::detail {
namespace {

constexpr std::uint32_t kRacers = 4;

void race(const std::function<void(std::uint32_t racer)>& work) {
  std::vector<std::jthread> threads;
  threads.reserve(kRacers);
  for (std::uint32_t racer = 0; racer < kRacers; ++racer) threads.emplace_back(work, racer);
}

TEST_CASE("exactly one thread adds each state, and all then find its value") {
  constexpr std::size_t kStates = 50'000;
  for (const std::size_t width : {1, 3}) {
    std::vector<Word> states((kStates + 1) * width);
    for (std::size_t i = 0; i <= kStates; ++i) states[(i + 1) * width - 1] = i;
    StateMap map(width, kStates);
    std::vector<std::uint32_t> winners(kStates, StateMap::kAbsent);
    std::atomic<std::size_t> wins = 0;
    std::atomic<std::size_t> lost = 0;
    race([&](std::uint32_t racer) {
      for (std::size_t i = 0; i < kStates; ++i) {
        if (map.insert(&states[i * width], racer)) {
          winners[i] = racer;
          ++wins;
        }
        if (map.find(&states[i * width]) >= kRacers) ++lost;
      }
    });
    CHECK(wins == kStates);
    CHECK(lost == 0);
    std::vector<std::uint32_t> values(kStates + 1);
    map.find_all(states, values.data());
    winners.push_back(StateMap::kAbsent);
    CHECK(values == winners);
  }
}

TEST_CASE("exactly one thread sets each bit") {
  constexpr std::uint64_t kBits = 300'000;
  MemoryBudget memory;
  AtomicBitset bits(memory, kBits);
  std::atomic<std::uint64_t> wins = 0;
  race([&](std::uint32_t /*racer*/) {
    for (std::uint64_t bit = 0; bit < kBits; bit += 3)
      wins += !bits.test(bit) && bits.set_atomic(bit) ? 1 : 0;
  });
  CHECK(wins == kBits / 3);
  std::uint64_t wrong = 0;
  for (std::uint64_t bit = 0; bit < kBits; ++bit) wrong += bits.test(bit) != (bit % 3 == 0) ? 1 : 0;
  CHECK(wrong == 0);
}

TEST_CASE("leases never overdraw a budget that threads share") {
  MemoryBudget memory(1 << 20);
  std::atomic<std::uint64_t> overdrawn = 0;
  race([&](std::uint32_t /*racer*/) {
    for (int round = 0; round < 2000; ++round) {
      try {
        const Lease lease(memory, memory.limit() * 2 / 3);
        if (memory.used() > memory.limit()) ++overdrawn;
      } catch (const OutOfMemory&) {
        continue;
      }
    }
  });
  CHECK(overdrawn == 0);
  CHECK(memory.used() == 0);
}

TEST_CASE("threads that share an answer cache find each text whole, or not at all") {
  constexpr Word kKeys = 4000;
  MemoryBudget memory;
  batch::AnswerCache cache(memory, kKeys);
  std::atomic<std::size_t> hits = 0;
  std::atomic<std::size_t> wrong = 0;
  race([&](std::uint32_t racer) {
    for (Word turn = 0; turn < 2 * kKeys; ++turn) {
      const std::array keys{(turn * (2 * racer + 1)) % kKeys + 1};
      const std::string text = "answer " + std::to_string(keys[0]);
      std::array<std::string_view, 1> texts;
      std::vector<Word> missed;
      cache.find_all(keys, texts, missed);
      if (missed.empty()) {
        ++(texts[0] == text ? hits : wrong);
      } else {
        cache.add_all(keys, std::array<std::string_view, 1>{text});
      }
    }
  });
  CHECK(hits > kKeys);
  CHECK(wrong == 0);
}

TEST_CASE("every transfer ends before its overlap does, even when one throws") {
  IoThreads threads(kRacers);
  std::vector<int> done(20);
  for (int round = 1; round <= 300; ++round) {
    int worked = 0;
    const auto transfer = [&](std::size_t i) {
      ++done[i];
      if (round % 3 == 0 && i == 7) throw std::runtime_error("lost");
    };
    const auto overlap = [&] { threads.overlap(done.size(), transfer, [&] { ++worked; }); };
    if (round % 3 == 0) {
      REQUIRE_THROWS_WITH(overlap(), "lost");
    } else {
      overlap();
    }
    REQUIRE(worked == 1);
    REQUIRE(done == std::vector(done.size(), round));
  }
}

}  // namespace
}  // namespace strata::detail
