// From a command to an exit code.
#pragma once

#include <exception>
#include <functional>
#include <string>

#include "tools/cli/command_line.hpp"

namespace strata::cli {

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
