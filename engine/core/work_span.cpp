#include "engine/core/work_span.hpp"

#include <algorithm>
#include <ctime>
#include <mutex>
#include <utility>
#include <vector>

#include <tbb/task_arena.h>

namespace strata::detail {

/// What all the strands of one measurement share.
struct SpanMeter {
  std::span<const unsigned> thread_counts;
  double (*clock)();
};

/// Steps that must follow one another.
struct CriticalPath {
  explicit CriticalPath(const SpanMeter& meter) : least_seconds(meter.thread_counts.size()) {}

  void add_step(std::string_view stage, double step) {
    seconds += step;
    by_stage[stage] += step;
    for (double& least : least_seconds) least += step;
  }

  void append(const CriticalPath& next) {
    seconds += next.seconds;
    for (const auto& [stage, part] : next.by_stage) by_stage[stage] += part;
    for (std::size_t i = 0; i < least_seconds.size(); ++i)
      least_seconds[i] += next.least_seconds[i];
  }

  void wait_for(const CriticalPath& other) {
    if (other.seconds > seconds) {
      seconds = other.seconds;
      by_stage = other.by_stage;
    }
    for (std::size_t i = 0; i < least_seconds.size(); ++i)
      least_seconds[i] = std::max(least_seconds[i], other.least_seconds[i]);
  }

  double seconds = 0;
  std::map<std::string_view, double> by_stage;
  /// For each of the meter's thread counts.
  std::vector<double> least_seconds;
};

struct Strand {
  const SpanMeter& meter;
  std::string_view stage;
  CriticalPath path{meter};
  double work_seconds = 0;
  double serial_seconds = 0;
  double resumed_at = 0;
};

namespace {

thread_local Strand* running_strand = nullptr;

/// Charges the running strand, if there is one, with its time so far. Returns it.
Strand* suspend_strand() {
  Strand* strand = std::exchange(running_strand, nullptr);
  if (strand == nullptr) return nullptr;
  const double step = strand->meter.clock() - strand->resumed_at;
  strand->path.add_step(strand->stage, step);
  strand->work_seconds += step;
  strand->serial_seconds += step;
  return strand;
}

void resume_strand(Strand* strand) {
  running_strand = strand;
  if (strand != nullptr) strand->resumed_at = strand->meter.clock();
}

}  // namespace

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

WorkSpan measure_work_span(std::span<const unsigned> thread_counts,
                           const std::function<void()>& work, double (*clock)()) {
  const SpanMeter meter{thread_counts, clock};
  Strand root{meter, "set-up"};
  resume_strand(&root);
  try {
    work();
  } catch (...) {
    suspend_strand();
    throw;
  }
  suspend_strand();
  WorkSpan result{root.work_seconds, root.path.seconds, root.serial_seconds, root.path.by_stage};
  for (std::size_t i = 0; i < thread_counts.size(); ++i)
    result.least_seconds[thread_counts[i]] = root.path.least_seconds[i];
  return result;
}

std::size_t threads_to_split_for() {
  auto threads = static_cast<unsigned>(tbb::this_task_arena::max_concurrency());
  if (running_strand == nullptr) return threads;
  for (const unsigned count : running_strand->meter.thread_counts)
    threads = std::max(threads, count);
  return threads;
}

std::string_view enter_stage(std::string_view stage) {
  if (running_strand == nullptr || running_strand->stage == stage) return stage;
  Strand* strand = suspend_strand();
  const std::string_view outer = std::exchange(strand->stage, stage);
  resume_strand(strand);
  return outer;
}

struct Fork::Join {
  Join(Strand& suspended, std::string_view name, std::size_t chain_count)
      : parent(suspended),
        stage(name.empty() ? parent.stage : name),
        longest(parent.meter),
        chains(chain_count, longest) {}

  Strand& parent;
  std::string_view stage;
  std::mutex mutex;
  /// These start at the fork.
  CriticalPath longest;
  std::vector<CriticalPath> chains;
  double work_seconds = 0;
  double serial_seconds = 0;
};

Fork::Fork(std::string_view stage, std::size_t chains) {
  if (Strand* parent = suspend_strand()) join_ = std::make_unique<Join>(*parent, stage, chains);
}

Fork::~Fork() {
  if (!join_) return;
  Strand& parent = join_->parent;
  std::vector<double>& least = join_->longest.least_seconds;
  for (std::size_t i = 0; i < least.size(); ++i)
    least[i] = std::max(least[i], join_->work_seconds / parent.meter.thread_counts[i]);
  parent.path.append(join_->longest);
  parent.work_seconds += join_->work_seconds;
  parent.serial_seconds += join_->serial_seconds;
  join_.reset();
  resume_strand(&parent);
}

void Fork::restart_chain(std::size_t chain) {
  if (join_) join_->chains[chain] = CriticalPath(join_->parent.meter);
}

ForkedTask::ForkedTask(Fork& fork, std::span<const std::size_t> chains, bool is_serial)
    : join_(fork.join_.get()), chains_(chains), is_serial_(is_serial) {
  if (join_ == nullptr) return;
  strand_ = std::make_unique<Strand>(Strand{join_->parent.meter, join_->stage});
  suspended_ = suspend_strand();
  // Their last tasks have ended, so no other thread is using these chains.
  for (const std::size_t chain : chains_) strand_->path.wait_for(join_->chains[chain]);
  resume_strand(strand_.get());
}

ForkedTask::~ForkedTask() {
  if (join_ == nullptr) return;
  suspend_strand();
  for (const std::size_t chain : chains_) join_->chains[chain] = strand_->path;
  {
    const std::lock_guard lock(join_->mutex);
    join_->longest.wait_for(strand_->path);
    join_->work_seconds += strand_->work_seconds;
    if (is_serial_) join_->serial_seconds += strand_->serial_seconds;
  }
  resume_strand(suspended_);
}

}  // namespace strata::detail
