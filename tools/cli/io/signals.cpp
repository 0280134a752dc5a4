#include "tools/cli/io/signals.hpp"

#include <csignal>

#include <unistd.h>

#include "engine/core/file_replacement.hpp"
#include "tools/cli/io/terminal.hpp"

namespace strata::cli {
namespace {

void end_on_signal(int number) {
  detail::remove_temp_files();
  abandon_status_line();
  if (number == SIGINT) _exit(kExitInterrupted);
  std::signal(number, SIG_DFL);
  std::raise(number);
}

}  // namespace

void handle_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGINT, end_on_signal);
  for (const int number : {SIGTERM, SIGHUP}) {
    if (std::signal(number, end_on_signal) == SIG_IGN) std::signal(number, SIG_IGN);  // nohup
  }
}

}  // namespace strata::cli
