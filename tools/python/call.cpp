#include "tools/python/call.hpp"

#include <chrono>
#include <future>
#include <new>
#include <set>
#include <stdexcept>
#include <thread>

#include <cxxabi.h>
#include <tbb/global_control.h>
#include <unistd.h>

namespace strata::python {
namespace {

/// The GIL guards it.
struct ForkState {
  /// oneTBB may have started workers.
  bool has_workers = false;
  /// It counts on workers that only the parent has, and this has not been said yet.
  bool has_lost_workers = false;
  bool was_during_call = false;
} fork_state;

void refuse_if_forked_during_call() {
  if (!fork_state.was_during_call) return;
  throw std::runtime_error(
      "this process was forked while strata was searching, so it cannot use strata. Fork between "
      "searches, or start it with multiprocessing.get_context('spawn')");
}

/// Blames the line that called the package.
void warn(const char* message) {
  if (PyErr_WarnFormat(PyExc_RuntimeWarning, 2, "%s", message) != 0) {
    throw pybind11::error_already_set();
  }
}

void warn_of_lost_workers() {
  if (!std::exchange(fork_state.has_lost_workers, false)) return;
  warn(
      "strata may run on one thread here, since this process was forked while another library "
      "held oneTBB's threads. Start it with multiprocessing.get_context('spawn')");
}

/// Python does not wait for a daemon thread, whose search would run on while the exit destroys the
/// statics that it and oneTBB use. So every worker is stopped and joined before that.
class JoinedAtExit {
 public:
  /// Both it and the destructor need the GIL.
  explicit JoinedAtExit(std::jthread& worker) : worker_(worker) {
    [[maybe_unused]] static const int registered = Py_AtExit(join_all);
    workers().insert(&worker_);
  }
  JoinedAtExit(const JoinedAtExit&) = delete;
  JoinedAtExit& operator=(const JoinedAtExit&) = delete;
  ~JoinedAtExit() { workers().erase(&worker_); }

  static bool has_any() { return !workers().empty(); }

  /// In a forked child their threads are gone, and to join one would never end.
  static void abandon_all() {
    for (std::jthread* worker : std::exchange(workers(), {})) new (worker) std::jthread;
  }

 private:
  static std::set<std::jthread*>& workers() {
    static std::set<std::jthread*> running;
    return running;
  }

  /// One worker may be waiting for another, so all are asked first.
  static void join_all() {
    for (std::jthread* worker : workers()) worker->request_stop();
    for (std::jthread* worker : workers()) worker->join();
  }

  std::jthread& worker_;
};

/// It uses Python's C functions, since pybind11's would leave destructors to run without the GIL
/// if the thread were ended here.
void watch(Call& call, const Progress& progress, const std::future<void>& result) {
  for (bool is_done = false; !is_done;) {
    PyThreadState* const state = PyEval_SaveThread();
    is_done = result.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
    PyEval_RestoreThread(state);
    if (PyErr_CheckSignals() != 0) throw pybind11::error_already_set();
    // A signal handler or `progress` may itself have forked.
    refuse_if_forked_during_call();
    for (const std::string& message : call.take_warnings()) warn(message.c_str());
    if (progress.is_none()) continue;
    for (const unsigned long long states : call.take_reports()) {
      PyObject* const returned = PyObject_CallFunction(progress.ptr(), "K", states);
      if (returned == nullptr) throw pybind11::error_already_set();
      Py_DecRef(returned);
      refuse_if_forked_during_call();
    }
  }
}

}  // namespace

void run_call(const Progress& progress, const std::function<void(Call& call)>& work) {
  refuse_if_forked_during_call();
  warn_of_lost_workers();
  fork_state.has_workers = true;
  Call call;
  std::packaged_task<void(std::stop_token)> task([&](std::stop_token stop) {
    call.stop = std::move(stop);
    work(call);
  });
  std::future<void> result = task.get_future();
  std::jthread worker(std::move(task));
  const JoinedAtExit joined(worker);
  try {
    watch(call, progress, result);
  } catch (const abi::__forced_unwind&) {
    // An exiting Python ends a daemon thread that asks for the GIL. Unwinding any further would
    // abort the process, so the thread sleeps until the exit, as it does from Python 3.14 on.
    while (true) pause();
  }
  result.get();
}

void before_fork() {
  if (!fork_state.has_workers || JoinedAtExit::has_any()) return;
  tbb::task_scheduler_handle scheduler{tbb::attach{}};
  fork_state.has_workers = !tbb::finalize(scheduler, std::nothrow);
}

void after_fork_in_child() {
  fork_state.has_lost_workers = fork_state.has_workers;
  fork_state.was_during_call |= JoinedAtExit::has_any();
  JoinedAtExit::abandon_all();
}

bool was_forked_during_call() { return fork_state.was_during_call; }

}  // namespace strata::python
