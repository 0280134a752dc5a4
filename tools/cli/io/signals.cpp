#include "tools/cli/io/signals.hpp"

#include <array>
#include <atomic>
#include <csignal>

#include <unistd.h>

#include "tools/cli/io/terminal.hpp"

namespace strata::cli {
namespace {

/// More than any verb has output files.
std::array<std::atomic<const char*>, 8> temp_paths;

void replace_temp_path(const char* old_path, const char* new_path) {
  for (std::atomic<const char*>& slot : temp_paths) {
    const char* expected = old_path;
    if (slot.compare_exchange_strong(expected, new_path)) return;
  }
}

void end_on_signal(int number) {
  for (std::atomic<const char*>& slot : temp_paths) {
    if (const char* path = slot.exchange(nullptr)) unlink(path);
  }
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

TempFile::TempFile(std::string path) : path_(std::move(path)) {
  replace_temp_path(nullptr, path_.c_str());
}

TempFile::~TempFile() {
  unlink(path());
  replace_temp_path(path(), nullptr);
}

}  // namespace strata::cli
