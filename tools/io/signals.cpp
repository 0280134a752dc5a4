#include "tools/io/signals.hpp"

#include <array>
#include <atomic>
#include <csignal>

#include <unistd.h>

#include "tools/io/terminal.hpp"

namespace strata::cli {
namespace {

/// More than any verb has output files.
std::array<std::atomic<const char*>, 8> doomed_paths;

void replace_doomed_path(const char* old_path, const char* new_path) {
  for (std::atomic<const char*>& slot : doomed_paths) {
    const char* expected = old_path;
    if (slot.compare_exchange_strong(expected, new_path)) return;
  }
}

void end_on_signal(int number) {
  for (std::atomic<const char*>& slot : doomed_paths) {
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

DoomedFile::DoomedFile(std::string path) : path_(std::move(path)) {
  replace_doomed_path(nullptr, path_.c_str());
}

DoomedFile::~DoomedFile() {
  unlink(path());
  replace_doomed_path(path(), nullptr);
}

}  // namespace strata::cli
