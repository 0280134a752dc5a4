// Python sees a signal only on its main thread, and only when it is asked. So the work of a call
// runs on a thread of its own, which never touches Python, while the caller watches.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <pybind11/pybind11.h>

namespace strata::python {

class Call {
 public:
  std::stop_token stop;

  /// So many more states are done. Any thread may say so.
  void report(std::uint64_t states) {
    const std::lock_guard lock(mutex_);
    if (states > 0) reports_.push_back(states);
  }

  std::vector<std::uint64_t> take_reports() {
    const std::lock_guard lock(mutex_);
    return std::exchange(reports_, {});
  }

  /// Any thread may warn.
  void warn(std::string_view message) {
    const std::lock_guard lock(mutex_);
    warnings_.emplace_back(message);
  }

  std::vector<std::string> take_warnings() {
    const std::lock_guard lock(mutex_);
    return std::exchange(warnings_, {});
  }

 private:
  std::mutex mutex_;
  std::vector<std::uint64_t> reports_;
  std::vector<std::string> warnings_;
};

/// A callable, or None.
using Progress = pybind11::object;

/// Waits for `work` without the GIL, and passes its reports to `progress` on the calling thread.
/// Its warnings become RuntimeWarnings. What a signal handler, a warning or `progress` raises stops
/// the work, and then reaches the caller.
void run_call(const Progress& progress, const std::function<void(Call& call)>& work);

// A forked child has none of its parent's threads. These are for `os.register_at_fork`.

/// Ends the idle worker threads, so that the child, like the parent, starts its own.
void before_fork();
void after_fork_in_child();
/// This process was forked while a call ran. That call's locks are held for ever and its data is
/// half written, so every later call throws.
bool was_forked_during_call();

}  // namespace strata::python
