#pragma once

#include <cstdint>
#include <stop_token>
#include <utility>

#include "engine/core/memory.hpp"
#include "strata/options.hpp"

namespace strata::puzzles {

/// Work left for proofs, in steps of about one slot each. Once it runs out every later proof fails
/// too, so a small budget never takes a route that a larger one would not.
class ProofBudget {
 public:
  explicit ProofBudget(std::int64_t steps, detail::MemoryBudget* memory = nullptr,
                       std::stop_token stop = {})
      : steps_(steps), memory_(memory), stop_(std::move(stop)) {}

  /// Throws Cancelled.
  void spend(std::uint64_t steps) {
    if (stop_.stop_requested()) throw Cancelled();
    steps_ -= static_cast<std::int64_t>(steps);
  }
  bool is_spent() const { return steps_ < 0 || lacked_memory_; }

  /// Adds to what `lease` holds. Running out of memory spends the budget.
  void charge(detail::Lease& lease, std::uint64_t bytes) {
    if (memory_ == nullptr) return;
    try {
      if (lease.bytes() == 0) lease = {*memory_, 0};
      lease.resize(lease.bytes() + bytes);
    } catch (const OutOfMemory&) {
      lacked_memory_ = true;
    }
  }
  bool lacked_memory() const { return lacked_memory_; }

 private:
  std::int64_t steps_;
  detail::MemoryBudget* memory_;
  std::stop_token stop_;
  bool lacked_memory_ = false;
};

}  // namespace strata::puzzles
