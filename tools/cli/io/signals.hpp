// A signal ends the process at once, wherever it is, so nothing may rely on unwinding.
#pragma once

namespace strata::cli {

/// The process still dies of the signal, unless it was started with that one ignored. A closed pipe
/// and a file size limit become failed writes.
void handle_signals();

/// Removes unfinished files and the status line. A signal handler may call it.
void clean_up_for_exit();

}  // namespace strata::cli
