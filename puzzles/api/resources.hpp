#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <stdexcept>

#include <tbb/task_arena.h>

#include "engine/core/context.hpp"

namespace strata::puzzles {

/// The memory budget and the threads that some Options ask for, kept for as many calls as needed.
class Resources {
 public:
  explicit Resources(const Options& options)
      : memory_(options.memory_bytes), context_{memory_, options.observer, options.stop} {
    if (options.threads == 0U) throw std::invalid_argument("a search needs at least one thread");
    if (!options.threads) return;
    // The threads take at most a quarter of the budget, whose share for the process covers a few.
    const std::uint64_t more =
        std::min<std::uint64_t>(std::max(*options.threads, kFreeThreads) - kFreeThreads,
                                memory_.limit() / 4 / kThreadBytes);
    threads_ = std::min(*options.threads, kFreeThreads + static_cast<unsigned>(more));
    stacks_ = {memory_, more * kThreadBytes};
    arena_.emplace(static_cast<int>(*threads_));
  }

  /// As many as were asked for, or as the memory has room for.
  std::optional<unsigned> threads() const { return threads_; }

  const detail::Context& context() const { return context_; }

  /// Without a number of threads, it stays in the caller's arena.
  void run(const std::function<void()>& work) { arena_ ? arena_->execute(work) : work(); }

 private:
  static constexpr unsigned kFreeThreads = 4;
  /// A thread's stack, its scratch space, and what its allocator keeps.
  static constexpr std::uint64_t kThreadBytes = 1 << 20;

  detail::MemoryBudget memory_;
  detail::Lease stacks_;
  std::optional<unsigned> threads_;
  detail::Context context_;
  std::optional<tbb::task_arena> arena_;
};

}  // namespace strata::puzzles
