#include "tools/python/call.hpp"

#include <chrono>
#include <future>
#include <thread>

#include <cxxabi.h>
#include <unistd.h>

namespace strata::python {
namespace {

/// It uses Python's C functions, since pybind11's would leave destructors to run without the GIL
/// if the thread were ended here.
void watch(Call& call, const Progress& progress, const std::future<void>& result) {
  for (bool is_done = false; !is_done;) {
    PyThreadState* const state = PyEval_SaveThread();
    is_done = result.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
    PyEval_RestoreThread(state);
    if (PyErr_CheckSignals() != 0) throw pybind11::error_already_set();
    if (progress.is_none()) continue;
    for (const unsigned long long states : call.take_reports()) {
      PyObject* const returned = PyObject_CallFunction(progress.ptr(), "K", states);
      if (returned == nullptr) throw pybind11::error_already_set();
      Py_DecRef(returned);
    }
  }
}

}  // namespace

void run_call(const Progress& progress, const std::function<void(Call& call)>& work) {
  Call call;
  std::packaged_task<void(std::stop_token)> task([&](std::stop_token stop) {
    call.stop = std::move(stop);
    work(call);
  });
  std::future<void> result = task.get_future();
  std::jthread worker(std::move(task));
  try {
    watch(call, progress, result);
  } catch (const abi::__forced_unwind&) {
    // An exiting Python ends a daemon thread that asks for the GIL. Unwinding any further would
    // abort the process, so the thread sleeps until the exit, as it does from Python 3.14 on.
    worker.request_stop();
    while (true) pause();
  }
  result.get();
}

}  // namespace strata::python
