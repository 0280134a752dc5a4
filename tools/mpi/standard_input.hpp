// A launcher passes standard input to rank 0 through one pipe, and MPICH's ends the job if that
// fills.
#pragma once

#include <stop_token>

namespace strata::cli {

/// Reads standard input to its end, and puts a copy in its place. Throws std::invalid_argument if
/// it is larger than every launcher can forward. A terminal is left as it is.
void take_small_standard_input(const std::stop_token& stop);

}  // namespace strata::cli
