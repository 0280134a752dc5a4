// A signal ends the process wherever it is, so nothing may rely on unwinding.
#pragma once

#include <functional>
#include <thread>

namespace strata::cli {

/// The process still dies of the signal, unless it was started with that one ignored. A closed pipe
/// and a file size limit become failed writes.
void handle_signals();

/// Removes unfinished files and the status line. A signal handler may call it.
void clean_up_for_exit();

/// While one exists, a signal has another thread run `action` before it ends the process. The rest
/// of the process runs on meanwhile. A second signal, a second or more later, does not wait.
class BeforeSignalEnds {
 public:
  explicit BeforeSignalEnds(std::function<void()> action);
  /// Never returns once a signal has come.
  ~BeforeSignalEnds();

 private:
  std::thread waiter_;
};

}  // namespace strata::cli
