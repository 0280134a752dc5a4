#include <csignal>
#include <initializer_list>

#include "engine/core/file_replacement.hpp"
#include "tools/cli/io/terminal.hpp"
#include "tools/cli/run.hpp"

namespace strata::cli {
namespace {

void end_on_signal(int number) {
  clean_up_for_exit();
  std::signal(number, SIG_DFL);
  std::raise(number);
}

}  // namespace

void handle_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(number, end_on_signal) == SIG_IGN) std::signal(number, SIG_IGN);  // nohup, or &
  }
}

void clean_up_for_exit() {
  detail::remove_temp_files();
  abandon_status_line();
}

}  // namespace strata::cli
