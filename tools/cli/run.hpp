// From a command to an exit code.
#pragma once

#include <exception>
#include <functional>
#include <string>

#include "tools/cli/command_line.hpp"

namespace strata::cli {

// A signal ends the process at once, wherever it is, so nothing may rely on unwinding.

/// The process still dies of the signal, unless it was started with that one ignored. A closed pipe
/// and a file size limit become failed writes.
void handle_signals();

/// Removes unfinished files and the status line. A signal handler may call it.
void clean_up_for_exit();

int run_command(const Command& command);

struct Failure {
  int code = 0;
  std::string message;
};

/// The user is blamed only for what the code blames on them. The unforeseen is strata's own fault.
Failure failure_of(const std::exception_ptr& thrown);

/// Prints the message, and returns the code.
int report(const Failure& failure);

/// The whole of a `main`: handles signals, runs `program`, and passes whatever it throws to `fail`.
int exit_code_of(const std::function<int()>& program,
                 const std::function<int(const Failure&)>& fail = report);

}  // namespace strata::cli
