#pragma once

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
    if (options.threads) arena_.emplace(static_cast<int>(*options.threads));
  }

  const detail::Context& context() const { return context_; }

  /// Without a number of threads, it stays in the caller's arena.
  void run(const std::function<void()>& work) { arena_ ? arena_->execute(work) : work(); }

 private:
  detail::MemoryBudget memory_;
  detail::Context context_;
  std::optional<tbb::task_arena> arena_;
};

}  // namespace strata::puzzles
