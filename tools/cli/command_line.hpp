#pragma once

#include <variant>

#include "tools/cli/verbs/flags.hpp"

namespace strata::cli {

using Command = std::variant<HelpFlags, SolveFlags, ExploreFlags, GenerateFlags, CheckFlags,
                             ShortenFlags, ShowFlags, ProfileFlags, TableFlags, ListFlags>;

/// Prints nothing. Throws std::invalid_argument for bad usage.
Command parse_command_line(int argc, const char* const* argv);

}  // namespace strata::cli
