#include "tools/mpi/standard_input.hpp"

#include <array>
#include <cerrno>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <thread>

#include <poll.h>
#include <sys/mman.h>
#include <unistd.h>

#include "engine/core/file.hpp"
#include "strata/options.hpp"
#include "tools/cli/io/terminal.hpp"

namespace strata::cli {
namespace {

/// What a pipe holds.
constexpr std::size_t kMostForwardedBytes = std::size_t{64} << 10;
using InputChunk = std::array<char, kMostForwardedBytes>;

/// Keeps the launcher alive until it has passed on the refusal.
void discard_standard_input() {
  std::thread([] {
    for (InputChunk chunk; read(STDIN_FILENO, chunk.data(), chunk.size()) > 0;) {
    }
  }).detach();
}

}  // namespace

void take_small_standard_input(const std::stop_token& stop) {
  constexpr int kPatienceMilliseconds = 50;
  if (isatty(STDIN_FILENO) == 1) return;
  std::string bytes;
  for (InputChunk chunk; bytes.size() <= kMostForwardedBytes;) {
    if (stop.stop_requested()) throw Cancelled();
    pollfd request{.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&request, 1, kPatienceMilliseconds) <= 0) continue;
    const ssize_t got = read(STDIN_FILENO, chunk.data(), chunk.size());
    if (got == 0) break;
    if (got < 0 && errno != EINTR && errno != EAGAIN) detail::fail_to("read", "<stdin>", errno);
    if (got > 0) bytes.append(chunk.data(), static_cast<std::size_t>(got));
  }
  if (bytes.size() > kMostForwardedBytes) {
    discard_standard_input();
    throw std::invalid_argument(
        "a launcher cannot forward more than 64 KiB of standard input: name the file of cases");
  }
  const int copy = memfd_create("stdin", MFD_CLOEXEC);
  if (copy < 0 || write_fully(copy, bytes) != 0 || lseek(copy, 0, SEEK_SET) != 0 ||
      dup2(copy, STDIN_FILENO) < 0) {
    detail::fail_to("keep", "<stdin>", errno);
  }
  close(copy);
}

}  // namespace strata::cli
