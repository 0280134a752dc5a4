#include "tools/python/kept_search.hpp"

#include <chrono>
#include <optional>
#include <tuple>
#include <utility>

#include <tbb/task_arena.h>

namespace strata::python {

KeptSearch::~KeptSearch() {
  if (was_forked_during_call()) std::ignore = solver_.release();
}

void KeptSearch::on_table(const TableReport& table) {
  if (!table.is_done) return;
  const std::lock_guard lock(tables_mutex_);
  tables_.push_back(table);
}

std::vector<TableReport> KeptSearch::tables() {
  const std::lock_guard lock(tables_mutex_);
  return tables_;
}

void KeptSearch::take_turn(const LoadedPuzzle& puzzle, const Keywords& keywords, Call& call,
                           const std::function<void(Solver&)>& work) {
  std::unique_lock lock(turn_, std::defer_lock);
  while (!lock.try_lock_for(std::chrono::milliseconds(20))) {
    if (call.stop.stop_requested()) throw Cancelled();
  }
  call_ = &call;
  Options options = search_options(keywords, {});
  // Each call brings its own arena: one that the Solver kept would hold oneTBB's threads through a
  // fork.
  const unsigned threads = *std::exchange(options.threads, std::nullopt);
  tbb::task_arena(static_cast<int>(threads)).execute([&] {
    if (!solver_ || keywords_ != keywords || threads_ != threads || stop_.stop_requested()) {
      solver_.reset();  // first, so that its memory counts as free
      keywords_ = keywords;
      threads_ = threads;
      stop_ = {};
      options.stop = stop_.get_token();
      options.on_warning = [this](std::string_view message) { call_->warn(message); };
      if (options.measure) options.observer = this;
      {
        const std::lock_guard tables_lock(tables_mutex_);
        tables_.clear();
      }
      solver_ = std::make_unique<Solver>(puzzle, options, query_of(keywords));
    }
    const std::stop_callback pass_on(call.stop, [&] { stop_.request_stop(); });
    work(*solver_);
  });
}

}  // namespace strata::python
