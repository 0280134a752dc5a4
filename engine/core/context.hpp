// What every part of a running search shares, and the one parallel loop that they all use.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/core/memory.hpp"
#include "engine/core/stop.hpp"
#include "engine/core/work_span.hpp"
#include "strata/options.hpp"

namespace strata::detail {

inline void report_progress(Observer* observer, std::size_t done, std::size_t of) {
  if (observer == nullptr) return;
  observer->on_progress(static_cast<double>(done) / static_cast<double>(of));
}

struct Context {
  MemoryBudget& memory;
  Observer* observer = nullptr;
  Stop stop;
  /// Set while a case that is measured is searched.
  std::atomic<std::uint64_t>* nodes = nullptr;
  /// If set, it names the tasks of every loop, as when all are for one table.
  std::string_view task = {};

  /// For searches too small or too many to report.
  Context unobserved() const { return {memory, nullptr, stop, nodes, task}; }
  Context within(double seconds) const {
    return {memory, observer, stop.within(seconds), nodes, task};
  }
  Context without_deadline() const {
    return {memory, observer, stop.without_deadline(), nullptr, task};
  }
  Context for_shared_work() const { return {memory, observer, stop.for_shared_work()}; }
  /// Throws Cancelled or TimedOut.
  void throw_if_stopped() const { stop.throw_if_due(); }
  void count_nodes(std::uint64_t expanded) const {
    if (nodes != nullptr) nodes->fetch_add(expanded, std::memory_order_relaxed);
  }
  void report_progress(std::size_t done, std::size_t of) const {
    detail::report_progress(observer, done, of);
  }
};

class Stopwatch {
 public:
  double seconds() const { return seconds_now() - start_; }

 private:
  double start_ = seconds_now();
};

/// Tells the observer, if there is one, how long the enclosing scope took. What the observer throws
/// leaves that scope, so it is not told while another exception is on its way.
class TaskSpan {
 public:
  TaskSpan(Observer* observer, std::string_view name) : observer_(observer), name_(name) {
    if (observer_ == nullptr) return;
    exceptions_ = std::uncaught_exceptions();
    outer_ = enter_stage(name);
    begin_ = std::chrono::steady_clock::now();
  }
  TaskSpan(const TaskSpan&) = delete;
  TaskSpan& operator=(const TaskSpan&) = delete;
  ~TaskSpan() noexcept(false) {
    if (observer_ == nullptr) return;
    enter_stage(outer_);
    if (std::uncaught_exceptions() > exceptions_) return;
    observer_->on_task(name_, begin_, std::chrono::steady_clock::now());
  }

 private:
  Observer* observer_;
  std::string_view name_;
  std::string_view outer_;
  Observer::Time begin_;
  int exceptions_ = 0;
};

struct Loop {
  std::string_view name;
  std::size_t count = 0;
  /// The fewest items that repay a task.
  std::size_t grain = 1;
  /// The loop is all of a layer's work, so its progress is the layer's.
  bool is_layer = false;
};

using ChunkBody = std::function<void(std::size_t begin, std::size_t end)>;

/// Runs `body` on chunks that cover the count, in parallel. It either finishes them all or throws,
/// even when it is nested in a loop that has been cancelled.
void for_each_chunk(const Context& context, const Loop& loop, const ChunkBody& body);

/// As `for_each_chunk`, for a body that keeps nothing from one index to the next.
template <class Body>
void for_each_index(const Context& context, const Loop& loop, const Body& body) {
  for_each_chunk(context, loop, [&](std::size_t begin, std::size_t end) {
    for (; begin < end; ++begin) body(begin);
  });
}

/// As `for_each_index`, for set-up whose steps are too short to report. Their time is the caller's.
void for_each_step(std::size_t count, std::size_t grain, const Stop& stop,
                   const std::function<void(std::size_t)>& step);

/// What `step` returns for each index, in order.
template <class Step>
auto map_steps(std::size_t count, std::size_t grain, const Stop& stop, const Step& step) {
  std::vector<decltype(step(count))> results(count);
  for_each_step(count, grain, stop, [&](std::size_t i) { results[i] = step(i); });
  return results;
}

/// Runs `work(index, worker)` for long tasks of uneven size, begun in the order of their indices.
/// Workers are numbered from 0 to `running_at_once(count)`. It is not isolated, so a thread with
/// nothing left to begin joins the loops within the other tasks.
void for_each_in_turn(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work);

/// Runs jobs that each take memory: as `for_each_in_turn` does, or else one after another.
/// Within a side task or another kind of loop, the caller cannot join the loops within the jobs.
void run_jobs(std::size_t count, bool all_at_once, const std::function<void(std::size_t)>& job);
void run_jobs(std::initializer_list<std::function<void()>> jobs, bool all_at_once = true);

/// How many of so many tasks run at the same time.
std::size_t running_at_once(std::size_t tasks);

/// Runs `work` in an arena of this many threads, or in the caller's.
void with_threads(std::optional<unsigned> threads, const std::function<void()>& work);

/// The bytes a second that a plain copy on the calling arena reads and writes, at its best.
double copy_bandwidth(MemoryBudget& memory);

constexpr std::uint64_t divide_up(std::uint64_t value, std::uint64_t divisor) {
  return (value + divisor - 1) / divisor;
}

}  // namespace strata::detail
