#pragma once

#include <variant>

#include "tools/cli/verbs/options.hpp"

namespace strata::cli {

using Command = std::variant<HelpOptions, SolveOptions, ExploreOptions, GenerateOptions,
                             CheckOptions, ShowOptions, ProfileOptions, TableOptions, ListOptions>;

/// Prints nothing. Throws std::invalid_argument for bad usage.
Command parse_command_line(int argc, const char* const* argv);

}  // namespace strata::cli
