#include "tools/cli/io/terminal.hpp"

#include <atomic>
#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <string>

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

namespace strata::cli {
namespace {

constexpr std::string_view kEraseLine = "\r\x1b[K";

std::mutex terminal_mutex;
std::atomic<bool> status_is_drawn = false;
std::atomic<bool> status_is_abandoned = false;
std::chrono::steady_clock::time_point last_output;

void erase_status_line() {
  if (status_is_drawn.exchange(false)) write_fully(STDERR_FILENO, kEraseLine);
}

}  // namespace

void reserve_standard_streams() {
  for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // Opened the wrong way round, so that using it still fails.
    if (fcntl(fd, F_GETFD) < 0) open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

int write_fully(int fd, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(fd, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EAGAIN) {
      pollfd room{.fd = fd, .events = POLLOUT};
      poll(&room, 1, -1);
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

void print_message(std::string_view line) {
  const auto lock = clear_status_line();
  write_fully(STDERR_FILENO, std::string(line) + '\n');
}

bool is_capable_terminal(int fd) {
  const char* kind = std::getenv("TERM");
  return isatty(fd) == 1 && (kind == nullptr || std::string_view(kind) != "dumb");
}

std::size_t terminal_columns(int fd) {
  winsize size{};
  return ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

bool has_status_line() { return is_capable_terminal(STDERR_FILENO); }

void draw_status_line(std::string_view text) {
  constexpr std::chrono::milliseconds kLull(500);
  const std::unique_lock lock(terminal_mutex, std::try_to_lock);
  if (!lock || status_is_abandoned || std::chrono::steady_clock::now() - last_output < kLull)
    return;
  const pid_t foreground = tcgetpgrp(STDERR_FILENO);
  if (foreground > 0 && foreground != getpgrp()) return;  // a job in the background
  status_is_drawn = true;
  // A line that wrapped could not be erased.
  write_fully(STDERR_FILENO,
              std::string(kEraseLine).append(text.substr(0, terminal_columns(STDERR_FILENO) - 1)));
}

std::unique_lock<std::mutex> clear_status_line() {
  std::unique_lock lock(terminal_mutex);
  erase_status_line();
  last_output = std::chrono::steady_clock::now();
  return lock;
}

void abandon_status_line() {
  status_is_abandoned = true;
  erase_status_line();
}

}  // namespace strata::cli
