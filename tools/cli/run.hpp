// From a command to an exit code.
#pragma once

#include <functional>
#include <string_view>

#include "tools/cli/command_line.hpp"

namespace strata::cli {

int run_command(const Command& command);

/// Prints the message, and returns the code.
int fail_with(int code, std::string_view message);
using Failing = std::function<int(int code, std::string_view message)>;

/// The whole of a `main`: handles signals, runs `program`, and reports whatever it throws.
int exit_code_of(const std::function<int()>& program, const Failing& fail = fail_with);

}  // namespace strata::cli
