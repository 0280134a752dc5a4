#include "tools/cli/io/output_file.hpp"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <system_error>
#include <tuple>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/core/file.hpp"
#include "tools/cli/io/terminal.hpp"

namespace strata::cli {
namespace {

namespace fs = std::filesystem;

fs::path folder_of(const fs::path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

std::string temporary_name_beside(const fs::path& file) {
  const auto now = std::chrono::steady_clock::now().time_since_epoch().count();
  return folder_of(file) / fmt::format(".strata-{}-{:x}", getpid(), now);
}

std::string path_of_descriptor(int fd) { return fmt::format("/proc/self/fd/{}", fd); }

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
    open_replacement(path);
    may_reserve_ = true;
  } else if (const auto stream = standard_stream_to(old)) {
    fd_ = *stream;
  } else if (S_ISREG(old.st_mode) && old.st_nlink > 0) {
    if (access(path.c_str(), W_OK) != 0) fail(errno);
    open_replacement(path);
    // Not every user may give a file away, and not every file system has modes.
    std::ignore = fchown(fd_, old.st_uid, old.st_gid);
    fchmod(fd_, old.st_mode & ALLPERMS);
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

/// Where the system allows, the file has no name until `finish`, so even `kill -9` leaves nothing.
void OutputFile::open_replacement(const std::string& path) {
  target_ = detail::behind_links(path);
  if (!target_.has_filename()) fail(EISDIR);
  if (access("/proc/self/fd", X_OK) == 0) {
    fd_ = open(folder_of(target_).c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, DEFFILEMODE);
  }
  if (fd_ < 0) {
    temporary_.emplace(temporary_name_beside(target_));
    fd_ = open(temporary_->path(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, DEFFILEMODE);
  }
  if (fd_ < 0) fail(errno);
  owns_fd_ = true;
}

void OutputFile::write(std::string_view bytes) {
  std::unique_lock<std::mutex> terminal;
  if (may_reach_terminal_) terminal = clear_status_line();
  written_ += static_cast<off_t>(bytes.size());
  if (may_reserve_) reserve_ahead();
  if (const int error = write_fully(fd_, bytes); error != 0) fail(error);
}

/// A file system that already has the blocks takes a write sooner. `finish` frees what is left.
void OutputFile::reserve_ahead() {
  constexpr off_t kStep = off_t{16} << 20;
  if (written_ <= std::max(reserved_, kStep / 16)) return;
  const off_t from = std::exchange(reserved_, written_ + kStep);
  may_reserve_ = fallocate(fd_, FALLOC_FL_KEEP_SIZE, from, reserved_ - from) == 0;
}

void OutputFile::fail(int error) const {
  throw std::system_error(error, std::generic_category(), "cannot write " + name_);
}

void OutputFile::finish() {
  if (reserved_ > 0 && ftruncate(fd_, written_) != 0) fail(errno);
  if (!target_.empty() && !temporary_) {
    temporary_.emplace(temporary_name_beside(target_));
    if (linkat(AT_FDCWD, path_of_descriptor(fd_).c_str(), AT_FDCWD, temporary_->path(),
               AT_SYMLINK_FOLLOW) != 0) {
      fail(errno);
    }
  }
  // A network file system may report a full disk only now.
  if (std::exchange(owns_fd_, false) && close(fd_) != 0) fail(errno);
  if (temporary_ && std::rename(temporary_->path(), target_.c_str()) != 0) fail(errno);
  temporary_.reset();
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
