// Measures a run's work, which is all its time, and its span, which is the longest chain of steps
// that must follow one another. No number of threads can finish in less than the span.
//
// A thread that is being measured has a strand, which is the serial code that it is running. A Fork
// suspends the strand, each of its ForkedTasks runs a strand of its own, and the Fork's end adds
// the longest of them to the first. Threads that are not measured have no strand, and read no
// clock.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string_view>

namespace strata::detail {

struct WorkSpan {
  double work_seconds = 0;
  double span_seconds = 0;
  /// The work outside every parallel loop, with that of a pipeline's stages that run in order.
  double serial_seconds = 0;
  /// The parts of the span.
  std::map<std::string_view, double> span_by_stage;
  /// For each count of threads, a time that they cannot beat: a loop takes at least its longest
  /// task, and at least an even share of its work.
  std::map<unsigned, double> least_seconds;
};

/// The CPU time of the calling thread, which waiting and other programs do not add to.
double thread_seconds();

/// Runs `work` on the calling arena, with its loops cut up as for the largest of `thread_counts`.
WorkSpan measure_work_span(std::span<const unsigned> thread_counts,
                           const std::function<void()>& work, double (*clock)() = thread_seconds);

/// How many threads to cut work up for: the arena's, or more while the span is measured. It is no
/// measure of the time or the memory at hand.
std::size_t threads_to_split_for();

/// Names what the calling thread does from now on, and returns the name that it had.
std::string_view enter_stage(std::string_view stage);

struct Strand;

/// Tasks that may run side by side, for as long as it lives. The parallel loops have their own. A
/// thread that takes tasks from a shared queue needs one round its loop, and a ForkedTask for each.
class Fork {
 public:
  /// Without a name, the tasks go on with the caller's stage. They may form so many chains.
  explicit Fork(std::string_view stage = {}, std::size_t chains = 0);
  ~Fork();

  /// The chain's next task follows none.
  void restart_chain(std::size_t chain);

 private:
  friend class ForkedTask;
  struct Join;

  std::unique_ptr<Join> join_;
};

/// One of a Fork's tasks, on any thread, for as long as it lives.
class ForkedTask {
 public:
  /// The task follows the last one of each of the `chains`, and is then their last.
  explicit ForkedTask(Fork& fork, std::span<const std::size_t> chains = {}, bool is_serial = false);
  ~ForkedTask();

 private:
  Fork::Join* join_;
  std::span<const std::size_t> chains_;
  bool is_serial_;
  /// What the thread was waiting in when it took up this task.
  Strand* suspended_ = nullptr;
  std::unique_ptr<Strand> strand_;
};

}  // namespace strata::detail
