// From a command to an exit code.
#pragma once

#include <functional>

#include "tools/command/command_line.hpp"

namespace strata::cli {

int run_command(const Command& command);

/// The whole of a `main`: handles signals, runs `program`, and reports whatever it throws.
int exit_code_of(const std::function<int()>& program);

}  // namespace strata::cli
