// A signal ends the process at once, wherever it is, so nothing may rely on unwinding.
#pragma once

namespace strata::cli {

inline constexpr int kExitInterrupted = 130;

/// Ctrl-C exits with 130. A closed pipe and a file size limit become failed writes.
void handle_signals();

}  // namespace strata::cli
