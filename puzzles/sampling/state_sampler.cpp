#include "puzzles/sampling/state_sampler.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <vector>

#include <tbb/spin_mutex.h>

#include "engine/core/hash.hpp"
#include "puzzles/group/random.hpp"

namespace strata::puzzles {
namespace {

std::size_t cases_for_each_visit(std::uint64_t cases, std::size_t bytes_each,
                                 const detail::MemoryBudget& memory) {
  // The search that visits the states needs most of the memory.
  constexpr std::uint64_t kMemoryDivisor = 8;
  constexpr std::uint64_t kMostBytes = 128 << 20;
  const std::uint64_t bytes = std::min(memory.left() / kMemoryDivisor, kMostBytes);
  return std::max<std::uint64_t>(std::min(cases, bytes / bytes_each), 1);
}

}  // namespace

StateSampler::StateSampler(std::size_t width, std::uint64_t cases, std::uint64_t seed,
                           const detail::Context& context, int bucket_bits)
    : width_(width),
      cases_(cases),
      seed_(seed),
      bucket_bits_(bucket_bits),
      context_(context),
      totals_(context.memory, std::size_t{1} << bucket_bits),
      first_picks_(context.memory, totals_.size()),
      picks_(context.memory,
             cases_for_each_visit(cases, sizeof(Pick) + width * sizeof(Word), context.memory)),
      states_(context.memory, picks_.size() * width) {}

void StateSampler::draw(const StateSet& set, const Taker& take) {
  count(set);
  for (std::uint64_t first = 0; first < cases_; first += picks_.size()) {
    const std::size_t cases = std::min<std::uint64_t>(picks_.size(), cases_ - first);
    pick_buckets(first, cases);
    pick_states(set);
    take(states_.span().first(cases * width_));
  }
}

std::size_t StateSampler::bucket_of(const Word* state) const {
  return detail::hash_state(state, width_) >> (64 - bucket_bits_);
}

void StateSampler::count(const StateSet& set) {
  set([&](std::span<const Word> states) {
    for (std::size_t at = 0; at < states.size(); at += width_) {
      std::atomic_ref(totals_[bucket_of(&states[at])]).fetch_add(1, std::memory_order_relaxed);
    }
  });
  const std::size_t buckets = totals_.size();
  std::partial_sum(totals_.data(), totals_.data() + buckets, totals_.data());

  const std::uint64_t states = totals_[buckets - 1];
  constexpr std::size_t kBucketsPerIndexEntry = 32;
  stride_ = detail::divide_up(states, buckets / kBucketsPerIndexEntry);
  for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
    while (bucket_index_.size() * stride_ < totals_[bucket]) bucket_index_.push_back(bucket);
  }
  bucket_index_.push_back(buckets - 1);
}

void StateSampler::pick_buckets(std::uint64_t first_case, std::size_t cases) {
  std::ranges::fill(first_picks_.span(), 0);
  const std::span<const std::uint64_t> totals = totals_.span();
  const auto pick_some = [&](std::size_t begin, std::size_t end) {
    for (std::size_t pick = begin; pick < end; ++pick) {
      Random random(seed_, first_case + pick);
      const std::uint64_t rank = random.below(totals.back());
      const std::size_t* bounds = &bucket_index_[rank / stride_];
      const auto* bucket = std::upper_bound(&totals[bounds[0]], &totals[bounds[1]], rank);
      const std::atomic_ref first(first_picks_[bucket - totals.data()]);
      picks_[pick] = {.key = random.next(),
                      .least_hash = UINT64_MAX,
                      .next = first.exchange(static_cast<std::uint32_t>(pick + 1))};
    }
  };
  constexpr std::size_t kPicksPerTask = 4096;
  detail::for_each_chunk(context_, {"sample", cases, kPicksPerTask}, pick_some);
}

void StateSampler::pick_states(const StateSet& set) {
  constexpr std::size_t kLocks = 1 << 16;
  std::vector<tbb::spin_mutex> locks(std::min(kLocks, totals_.size()));
  set([&](std::span<const Word> states) {
    for (std::size_t at = 0; at < states.size(); at += width_) {
      const std::size_t bucket = bucket_of(&states[at]);
      if (first_picks_[bucket] == 0) continue;
      const tbb::spin_mutex::scoped_lock lock(locks[bucket % kLocks]);
      for (std::uint32_t pick = first_picks_[bucket]; pick != 0; pick = picks_[pick - 1].next) {
        offer(&states[at], pick - 1);
      }
    }
  });
}

void StateSampler::offer(const Word* state, std::size_t pick) {
  // Halved, so that every state beats a pick that has none yet.
  const std::uint64_t hash = Random(picks_[pick].key, detail::hash_state(state, width_)).next() / 2;
  Word* const chosen = &states_[pick * width_];
  const std::uint64_t least = picks_[pick].least_hash;
  const bool wins =
      hash != least ? hash < least
                    : std::lexicographical_compare(state, state + width_, chosen, chosen + width_);
  if (!wins) return;
  picks_[pick].least_hash = hash;
  detail::copy_state(state, chosen, width_);
}

}  // namespace strata::puzzles
