#include "tools/cli/io/output_file.hpp"

#include <algorithm>
#include <cerrno>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/cli/io/terminal.hpp"

namespace strata::cli {
namespace {

/// As for `/dev/stdout`, which must not be replaced even when it leads to a regular file.
std::optional<int> standard_stream_to(const struct stat& file) {
  for (const int fd : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat stream{};
    if (fstat(fd, &stream) == 0 && stream.st_dev == file.st_dev && stream.st_ino == file.st_ino) {
      return fd;
    }
  }
  return std::nullopt;
}

bool may_reach_terminal(int fd) {
  struct stat file{};
  return has_status_line() &&
         (isatty(fd) == 1 || (fstat(fd, &file) == 0 && S_ISFIFO(file.st_mode)));
}

}  // namespace

OutputFile::OutputFile(const std::string& path) : name_(path) {
  struct stat old{};
  if (path.empty() || path == "-") {
    name_ = "standard output";
    fd_ = STDOUT_FILENO;
  } else if (stat(path.c_str(), &old) != 0) {
    if (errno != ENOENT) fail(errno);
    fd_ = replacement_.emplace(path).draft().descriptor();
    may_reserve_ = true;
  } else if (const auto stream = standard_stream_to(old)) {
    fd_ = *stream;
  } else if (S_ISREG(old.st_mode) && old.st_nlink > 0) {
    fd_ = replacement_.emplace(path).draft().descriptor();
  } else {
    fd_ = open(path.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC | O_NOCTTY);
    if (fd_ < 0) fail(errno);
    owns_fd_ = true;
  }
  may_reach_terminal_ = may_reach_terminal(fd_);
}

OutputFile::~OutputFile() {
  if (owns_fd_) close(fd_);
}

bool OutputFile::write(std::string_view bytes) {
  std::unique_lock<std::mutex> terminal;
  if (may_reach_terminal_) terminal = clear_status_line();
  written_ += static_cast<off_t>(bytes.size());
  if (may_reserve_) reserve_ahead();
  const int error = write_fully(fd_, bytes);
  if (error != 0 && error != EPIPE) fail(error);
  return error == 0;
}

/// A file system that already has the blocks takes a write sooner. `finish` frees what is left.
void OutputFile::reserve_ahead() {
  constexpr off_t kStep = off_t{16} << 20;
  if (written_ <= std::max(reserved_, kStep / 16)) return;
  const off_t from = std::exchange(reserved_, written_ + kStep);
  may_reserve_ = fallocate(fd_, FALLOC_FL_KEEP_SIZE, from, reserved_ - from) == 0;
}

void OutputFile::fail(int error) const { detail::fail_to("write", name_, error); }

void OutputFile::finish() {
  if (reserved_ > 0 && ftruncate(fd_, written_) != 0) fail(errno);
  if (replacement_) replacement_->commit(detail::Durability::cached);
  if (std::exchange(owns_fd_, false) && close(fd_) != 0) fail(errno);
}

void OutputFile::finish_with(std::string_view bytes) {
  write(bytes);
  finish();
}

std::optional<OutputFile> output_if_named(const std::string& path) {
  if (path.empty()) return std::nullopt;
  return std::optional<OutputFile>(std::in_place, path);
}

void print(std::string_view text) { OutputFile("-").write(text); }

}  // namespace strata::cli
