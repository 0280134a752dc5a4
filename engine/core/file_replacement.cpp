#include "engine/core/file_replacement.hpp"

#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <system_error>
#include <tuple>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace strata::detail {
namespace {

namespace fs = std::filesystem;

/// More than any run has output files.
constexpr std::size_t kMostTempFiles = 8;
std::array<std::atomic<const char*>, kMostTempFiles> temp_paths;

void replace_temp_path(const char* old_path, const char* new_path) {
  for (std::atomic<const char*>& slot : temp_paths) {
    const char* expected = old_path;
    if (slot.compare_exchange_strong(expected, new_path)) return;
  }
}

fs::path folder_of(const fs::path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

std::string temporary_name_beside(const fs::path& file) {
  const auto now = std::chrono::steady_clock::now().time_since_epoch().count();
  return folder_of(file) / (".strata-" + std::to_string(getpid()) + "-" + std::to_string(now));
}

/// Where the system allows, a draft has no name until it is whole: even `kill -9` leaves nothing.
std::optional<File> nameless_file_beside(const fs::path& file) {
  if (access("/proc/self/fd", X_OK) != 0) return std::nullopt;
  try {
    return File(folder_of(file), O_TMPFILE | O_RDWR, file);
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

}  // namespace

fs::path replaceable_file(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (!path.has_filename() || fs::is_directory(status)) fail_to("write", path, EISDIR);
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    fail_to("write", path.string() + ", which is not a regular file", ENOTSUP);
  }
  if (fs::exists(status) && access(path.c_str(), W_OK) != 0) fail_to("write", path);
  if (error && error != std::errc::no_such_file_or_directory) fail_to("write", path, error.value());
  return behind_links(path);
}

void replace_file(const fs::path& target, const fs::path& draft, const File& file,
                  Durability durability) {
  if (durability == Durability::synced) file.sync();
  // A network file system may report a full disk only when a descriptor is closed.
  if (close(dup(file.descriptor())) != 0) fail_to("write", target);
  if (std::rename(draft.c_str(), target.c_str()) != 0) fail_to("write", target);
  if (durability == Durability::synced) sync_folder(folder_of(target));
}

TempFile::TempFile(std::string path) : path_(std::move(path)) {
  replace_temp_path(nullptr, path_.c_str());
}

TempFile::~TempFile() {
  unlink(path());
  replace_temp_path(path(), nullptr);
}

void remove_temp_files() {
  for (std::atomic<const char*>& slot : temp_paths) {
    if (const char* path = slot.exchange(nullptr)) unlink(path);
  }
}

FileReplacement::FileReplacement(const fs::path& path) : target_(replaceable_file(path)) {
  if (std::optional<File> nameless = nameless_file_beside(target_)) {
    draft_ = std::move(*nameless);
  } else {
    name_.emplace(temporary_name_beside(target_));
    draft_ = File(name_->path(), O_CREAT | O_EXCL | O_RDWR, path);
  }
  if (struct stat old{}; stat(target_.c_str(), &old) == 0) {
    // Not every user may give a file away, and not every file system has modes.
    std::ignore = fchown(draft_.descriptor(), old.st_uid, old.st_gid);
    fchmod(draft_.descriptor(), old.st_mode & ALLPERMS);
  }
}

void FileReplacement::commit(Durability durability) {
  if (!name_) {
    name_.emplace(temporary_name_beside(target_));
    const std::string nameless = "/proc/self/fd/" + std::to_string(draft_.descriptor());
    if (linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, name_->path(), AT_SYMLINK_FOLLOW) != 0) {
      fail_to("write", target_);
    }
  }
  replace_file(target_, name_->path(), draft_, durability);
  name_.reset();
}

}  // namespace strata::detail
