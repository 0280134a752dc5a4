#pragma once

#include <cstdint>
#include <utility>

#include "engine/core/memory.hpp"
#include "engine/core/stop.hpp"
#include "strata/options.hpp"

namespace strata::puzzles {

/// Work left for proofs, in steps of about one slot each. Once it runs out every later proof fails
/// too, so a small budget never takes a route that a larger one would not.
class ProofBudget {
 public:
  explicit ProofBudget(std::int64_t steps, detail::MemoryBudget* memory = nullptr,
                       detail::Stop stop = {})
      : steps_(steps), memory_(memory), stop_(std::move(stop)) {}

  /// Throws Cancelled or TimedOut.
  void spend(std::uint64_t steps) {
    constexpr std::int64_t kStepsBetweenChecks = 1 << 16;
    steps_ -= static_cast<std::int64_t>(steps);
    if (steps_ > next_check_) return;
    next_check_ = steps_ - kStepsBetweenChecks;
    stop_.throw_if_due();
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
  std::int64_t next_check_ = steps_;
  detail::MemoryBudget* memory_;
  detail::Stop stop_;
  bool lacked_memory_ = false;
};

}  // namespace strata::puzzles
