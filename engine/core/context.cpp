#include "engine/core/context.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <stdexcept>

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "engine/core/machine.hpp"

namespace strata::detail {

namespace {

void run_chunks(const Stop& stop, Observer* observer, const Loop& loop, const ChunkBody& body) {
  // Enough to even out the threads and to show progress, and few enough to trace.
  constexpr std::size_t kChunksPerThread = 128;

  stop.throw_if_due();
  if (loop.count == 0) return;
  if (loop.count <= loop.grain) {
    const TaskSpan span(observer, loop.name);
    body(0, loop.count);
    return;
  }
  const std::size_t threads = threads_to_split_for();
  const std::size_t size = std::max(loop.grain, loop.count / (threads * kChunksPerThread));
  const std::size_t chunks = divide_up(loop.count, size);
  std::atomic<std::size_t> done = 0;
  Fork fork(loop.name);
  const auto run = [&](std::size_t chunk) {
    stop.throw_if_due();
    const TaskSpan span(observer, loop.name);
    const ForkedTask task(fork);
    body(chunk * size, std::min(loop.count, (chunk + 1) * size));
    if (loop.is_layer && observer != nullptr) report_progress(observer, ++done, chunks);
  };
  // Isolation keeps a waiting thread from taking up outer work, such as a read that blocks.
  tbb::this_task_arena::isolate([&] {
    tbb::task_group_context isolated(tbb::task_group_context::isolated);
    tbb::parallel_for(std::size_t{0}, chunks, run, tbb::simple_partitioner(), isolated);
  });
}

}  // namespace

void for_each_chunk(const Context& context, const Loop& loop, const ChunkBody& body) {
  Loop named = loop;
  if (!context.task.empty()) named.name = context.task;
  run_chunks(context.stop, context.observer, named, body);
}

void for_each_step(std::size_t count, std::size_t grain, const Stop& stop,
                   const std::function<void(std::size_t)>& step) {
  run_chunks(stop, nullptr, {{}, count, grain}, [&](std::size_t begin, std::size_t end) {
    for (; begin < end; ++begin) step(begin);
  });
}

void for_each_in_turn(std::size_t count,
                      const std::function<void(std::size_t, std::size_t)>& work) {
  if (count == 1) return work(0, 0);
  std::atomic<std::size_t> next = 0;
  tbb::task_group_context group(tbb::task_group_context::isolated);
  Fork fork;
  const auto take_turns = [&](std::size_t worker) {
    for (std::size_t i = next++; i < count && !group.is_group_execution_cancelled(); i = next++) {
      const ForkedTask task(fork);
      work(i, worker);
    }
  };
  tbb::parallel_for(std::size_t{0}, running_at_once(count), take_turns, tbb::simple_partitioner(),
                    group);
}

void run_jobs(std::size_t count, bool all_at_once, const std::function<void(std::size_t)>& job) {
  if (all_at_once) return for_each_in_turn(count, [&](std::size_t i, std::size_t) { job(i); });
  for (std::size_t i = 0; i < count; ++i) job(i);
}

void run_jobs(std::initializer_list<std::function<void()>> jobs, bool all_at_once) {
  run_jobs(jobs.size(), all_at_once, [&](std::size_t i) { std::data(jobs)[i](); });
}

std::size_t running_at_once(std::size_t tasks) {
  return std::min(tasks, static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()));
}

void with_threads(std::optional<unsigned> threads, const std::function<void()>& work) {
  if (threads == 0U) throw std::invalid_argument("a search needs at least one thread");
  if (threads) {
    tbb::task_arena(static_cast<int>(*threads)).execute(work);
  } else {
    work();
  }
}

double copy_bandwidth(MemoryBudget& memory) {
  constexpr int kCopies = 4;
  constexpr std::uint64_t kMebibyte = 1 << 20;
  // Well past the caches, which grow with the cores.
  const std::uint64_t wanted = std::clamp(16 * usable_cores(), 256U, 2048U) * kMebibyte;
  const std::size_t bytes = std::min(wanted, memory.left() / 2);
  const Buffer<char> from(memory, bytes);
  const Buffer<char> to(memory, bytes);
  const auto seconds_for = [&](const ChunkBody& body) {
    const Stopwatch watch;
    for_each_chunk({memory}, {.name = "copy", .count = bytes, .grain = kMebibyte}, body);
    return watch.seconds();
  };

  // Pages that were never written would all be the kernel's one page of zeros.
  seconds_for([&](std::size_t at, std::size_t end) { std::memset(&from[at], 1, end - at); });
  double best = 0;
  for (int copy = 0; copy < kCopies; ++copy) {
    const double seconds = seconds_for(
        [&](std::size_t at, std::size_t end) { std::memcpy(&to[at], &from[at], end - at); });
    best = std::max(best, 2 * static_cast<double>(bytes) / seconds);
  }
  return best;
}

}  // namespace strata::detail
